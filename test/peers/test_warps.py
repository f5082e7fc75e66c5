"""Grid sample, affine and flow warps against torch, and warps in pixels against OpenCV."""

import cv2
import numpy as np
import pytest

import ours
import theirs
from cases import FLOAT_TOLERANCE, assert_within, lengths, noise
from releases import OPENCV

CORNERS = pytest.mark.parametrize("corners", [False, True])
PADDINGS = pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
RANKS = pytest.mark.parametrize("rank", [2, 3])

pytestmark = pytest.mark.filterwarnings("ignore:Since version 1.3.0, affine_grid")


def tolerance(source, grid):
    """Plus 4 float32 ulp of the largest unnormalised coordinate or axis length."""
    sizes = np.array(source.shape[:1:-1])
    largest = max(np.abs(((grid + 1.0) * sizes - 1) / 2).max(), sizes.max())
    return FLOAT_TOLERANCE + 4 * np.spacing(np.float32(largest))


def sources(rng, rank):
    """Random tensors, the first with axes of length 1 and the second wide."""
    sizes = [(1,) * rank, (3,) * (rank - 1) + (1920,), *(lengths(rng, rank, 60) for _ in range(10))]
    return [noise(rng, (2, 3, *size)) for size in sizes]


@CORNERS
@PADDINGS
@pytest.mark.parametrize(
    ("mode", "rank"), [("nearest", 2), ("linear", 2), ("cubic", 2), ("nearest", 3), ("linear", 3)]
)
def test_grid_sample(rng, mode, rank, padding, corners):
    operation = ours.sample_preset("torch", mode, padding, corners=corners)
    for source in sources(rng, rank):
        shape = (2, *lengths(rng, rank, 24), rank)
        ties = rng.integers(-48, 49, shape) / 16
        for values in rng.uniform(-1.2, 1.2, shape), rng.uniform(-40, 40, shape), ties:
            grid = values.astype(np.float32)
            expected = theirs.torch_sample(source, grid, mode, padding, corners)
            actual = ours.sample(operation, source, grid)
            assert_within(actual, expected, tolerance(source, grid), source.shape)


def test_half_data_is_the_float_result_rounded(rng):
    source = noise(rng, (1, 3, 8, 1920), np.float16)
    grid = rng.uniform(-1.1, 1.1, (1, 8, 1920, 2)).astype(np.float32)
    operation = ours.sample_preset("torch", "linear")
    in_float = ours.sample(operation, source.astype(np.float32), grid)
    expected = theirs.torch_sample(source.astype(np.float32), grid, "linear", "zeros", False)
    assert_within(in_float, expected, FLOAT_TOLERANCE)
    assert_within(ours.sample(operation, source, grid), in_float.astype(np.float16), 0)


def matrices_near_identity(rng, rank):
    return (np.eye(rank, rank + 1) + rng.uniform(-0.4, 0.4, (2, rank, rank + 1))).astype(np.float32)


@CORNERS
@RANKS
def test_affine_grid(rng, rank, corners):
    operation = ours.sample_preset("torch", "linear", corners=corners)
    for size in [(1,) * rank, *(lengths(rng, rank, 60) for _ in range(10))]:
        matrices = matrices_near_identity(rng, rank)
        expected = theirs.torch_affine_grid(matrices, size, corners)
        assert_within(ours.affine_grid(operation, matrices, size), expected, 1e-6, size)


@CORNERS
@pytest.mark.parametrize(
    ("mode", "padding", "rank"),
    [("linear", "zeros", 2), ("cubic", "reflection", 2), ("linear", "border", 3)],
)
def test_affine_warp(rng, mode, padding, rank, corners):
    operation = ours.sample_preset("torch", mode, padding, corners=corners, warp="affine")
    for source in sources(rng, rank):
        matrices, size = matrices_near_identity(rng, rank), lengths(rng, rank, 24)
        grid = theirs.torch_affine_grid(matrices, size, corners)
        expected = theirs.torch_sample(source, grid, mode, padding, corners)
        actual = ours.sample(operation, source, matrices, size)
        assert_within(actual, expected, tolerance(source, grid), (source.shape, size))


def positions(size):
    """Each pixel's own x, y[, z]."""
    return np.stack(np.indices(size)[::-1], -1)


@pytest.mark.parametrize(
    ("padding", "rank", "corners"),
    [("border", 2, True), ("reflection", 2, False), ("zeros", 3, False)],
)
def test_flow(rng, padding, rank, corners):
    operation = ours.sample_preset("torch", "linear", padding, corners=corners, warp="flow")
    for source in sources(rng, rank):
        size = source.shape[2:]
        flow = rng.uniform(-6, 6, (2, *size, rank)).astype(np.float32)
        at, sizes = positions(size) + flow, np.array(size[::-1])
        grid = 2 * at / np.maximum(sizes - 1, 1) - 1 if corners else (2 * at + 1) / sizes - 1
        expected = theirs.torch_sample(source.astype(np.float64), grid, "linear", padding, corners)
        assert_within(ours.sample(operation, source, flow), expected, tolerance(source, grid), size)


@pytest.mark.parametrize(
    ("mode", "padding", "corners", "border"),
    [
        ("nearest", "zeros", False, cv2.BORDER_CONSTANT),
        ("nearest", "reflection", False, cv2.BORDER_REFLECT),
        ("linear", "zeros", False, cv2.BORDER_CONSTANT),
        ("linear", "border", False, cv2.BORDER_REPLICATE),
        ("linear", "wrap", False, cv2.BORDER_WRAP),
        ("linear", "reflection", True, cv2.BORDER_REFLECT_101),
        ("cubic", "reflection", False, cv2.BORDER_REFLECT),
    ],
)
@pytest.mark.parametrize("warp", ["affine_pixels", "flow"])
def test_opencv_warps(rng, warp, mode, padding, corners, border):
    """OpenCV snaps coordinates to 1/32 of a pixel, so these are multiples of that."""
    operation = ours.sample_preset(OPENCV, mode, padding, corners=corners, warp=warp)
    operation.fill = 0.25
    flag = theirs.OPENCV_MODES[mode]
    edge = {"borderMode": border, "borderValue": (0.25,) * 3}
    for _ in range(10):
        size = lengths(rng, 2, 80)
        source = noise(rng, (1, 3, *size))
        picture = np.ascontiguousarray(source[0].transpose(1, 2, 0))
        if warp == "flow":
            given = rng.integers(-200, 200, (*size, 2)).astype(np.float32) / 32
            at = (positions(size) + given).astype(np.float32)
            expected = cv2.remap(picture, at, None, flag, **edge)
        else:
            given = rng.integers(-48, 49, (2, 3)).astype(np.float32) / 32
            at = positions(size) @ given[:, :2].T + given[:, 2]
            inverse = flag | cv2.WARP_INVERSE_MAP
            expected = cv2.warpAffine(picture, given, size[::-1], flags=inverse, **edge)
        actual = ours.sample(operation, source, given[None], size)
        actual = actual[0].transpose(1, 2, 0)
        if OPENCV == "opencv5" and mode == "cubic":
            # It stops reflecting this far out.
            reach = np.maximum(size[::-1], 16)
            near = ((at >= -reach) & (at < 2 * reach)).all(-1)
            actual, expected = actual[near], expected[near]
        assert_within(actual, expected, FLOAT_TOLERANCE, size)
