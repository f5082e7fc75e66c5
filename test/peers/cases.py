"""Random inputs, and the comparison that every test makes."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

FLOAT_TOLERANCE = 2e-5

# The output's type and largest error, for each comparison that the running test has made.
comparisons: list[tuple[str, float]] = []


def noise(rng: np.random.Generator, shape: Sequence[int], dtype: DTypeLike = np.float32) -> Array:
    """Floats in [0, 1], or integers over their whole range."""
    if np.issubdtype(dtype, np.floating):
        return rng.random(shape, np.float32).astype(dtype)
    return (
        np.frombuffer(rng.bytes(np.prod(shape) * np.dtype(dtype).itemsize), dtype)
        .reshape(shape)
        .copy()
    )


def lengths(rng: np.random.Generator, rank: int, longest: int) -> Shape:
    """Evenly spread in the logarithm, so that 1 and 2 come up as well as large ratios."""
    return tuple(int(length) for length in longest ** rng.random(rank))


def size_pairs(rng: np.random.Generator, rank: int = 2) -> Iterator[tuple[Shape, Shape]]:
    """Source and destination sizes: random ones, then kinds that take paths of their own."""
    for _ in range(40):
        longest = (2000, 300, 40)[rank - 1]
        yield lengths(rng, rank, longest), lengths(rng, rank, longest)
    if rank == 2:
        yield from [
            ((24, 36), (48, 72)),
            ((48, 72), (24, 36)),
            ((37, 50), (37, 81)),
            ((37, 50), (20, 50)),
            ((201, 201), (200, 200)),
            ((5, 3840), (7, 2561)),
            ((2000, 9), (2, 4)),
        ]


def scale_cases(rng: np.random.Generator) -> Iterator[tuple[Shape, list[float]]]:
    """Source sizes and float32 scales, among them some that leave a length as it is."""
    for _ in range(20):
        size = tuple(int(length) for length in rng.integers(8, 90, 2))
        yield size, rng.uniform(0.3, 3, 2).astype(np.float32).tolist()
    yield from [((9, 9), [1.03125, 1.03125]), ((9, 9), [1.03125, 1.5]), ((10, 16), [0.5, 0.5])]


def assert_within(actual: Array, expected: Array, tolerance: float, case: object = "") -> None:
    assert actual.shape == expected.shape, f"{case}: {actual.shape} against {expected.shape}"
    worst = np.abs(actual.astype(np.float64) - expected).max()
    comparisons.append((actual.dtype.name, worst))
    assert worst <= tolerance, f"{case}: off by {worst}"
