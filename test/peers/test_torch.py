import numpy as np
import pytest

import ours
import theirs
from cases import FLOAT_TOLERANCE, assert_within, noise, scale_cases, size_pairs
from releases import TORCH_HAS_LANCZOS

FLAGS = pytest.mark.parametrize(
    ("corners", "antialias"), [(False, False), (True, False), (False, True), (True, True)]
)


def channels_last(array):
    return np.moveaxis(np.ascontiguousarray(np.moveaxis(array, 1, -1)), -1, 1)


@pytest.mark.parametrize(
    ("mode", "rank"),
    [("nearest", 1), ("nearest", 2), ("nearest", 3), ("nearest-exact", 2), ("nearest-exact", 3)],
)
def test_nearest(rng, mode, rank):
    operation = ours.preset("torch", mode, range(2, 2 + rank))
    for size, wanted in size_pairs(rng, rank):
        source = noise(rng, (1, 4, *size))
        expected = theirs.torch_resize(channels_last(source), mode, size=wanted)
        assert_within(ours.resize(operation, source, wanted), expected, 0, (size, wanted))


@pytest.mark.parametrize(
    ("mode", "rank"), [("linear", 1), ("linear", 3), ("area", 1), ("area", 2), ("area", 3)]
)
def test_other_ranks_and_area(rng, mode, rank):
    operation = ours.preset("torch", mode, range(2, 2 + rank))
    for size, wanted in size_pairs(rng, rank):
        source = noise(rng, (2, 3, *size))
        expected = theirs.torch_resize(source, mode, size=wanted)
        actual = ours.resize(operation, source, wanted)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, wanted))


@FLAGS
@pytest.mark.parametrize("mode", ["linear", "cubic"])
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, FLOAT_TOLERANCE), (np.uint8, 0)])
def test_sizes(rng, mode, corners, antialias, dtype, tolerance):
    operation = ours.preset("torch", mode, corners=corners, antialias=antialias)
    for size, (height, width) in size_pairs(rng):
        # torch antialiases wrongly to a width of 1, and raises an error on bytes to one pixel.
        torch_fails = antialias or (dtype == np.uint8 and height == 1)
        wanted = height, max(width, 2) if torch_fails else width
        source = noise(rng, (1, 3, *size), dtype)
        expected = theirs.torch_resize(
            source, mode, size=wanted, align_corners=corners, antialias=antialias
        )
        assert_within(ours.resize(operation, source, wanted), expected, tolerance, (size, wanted))


@FLAGS
@pytest.mark.parametrize("mode", ["linear", "cubic"])
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, FLOAT_TOLERANCE), (np.uint8, 0)])
def test_scale_factors(rng, mode, corners, antialias, dtype, tolerance):
    operation = ours.preset("torch", mode, corners=corners, antialias=antialias)
    for size, scales in scale_cases(rng):
        source = noise(rng, (1, 3, *size), dtype)
        expected = theirs.torch_resize(
            source, mode, scale_factor=scales, align_corners=corners, antialias=antialias
        )
        actual = ours.resize(operation, source, scales=scales)
        assert_within(actual, expected, tolerance, (size, scales))


@pytest.mark.skipif(not TORCH_HAS_LANCZOS, reason="this release has no Lanczos")
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, FLOAT_TOLERANCE), (np.uint8, 0)])
def test_lanczos(rng, dtype, tolerance):
    for size, (height, width) in size_pairs(rng):
        wanted = height, max(width, 2)
        source = noise(rng, (1, 3, *size), dtype)
        expected = theirs.torch_resize(source, "lanczos", size=wanted, antialias=True)
        actual = ours.resize(ours.preset("torch", "lanczos"), source, wanted)
        assert_within(actual, expected, tolerance, (size, wanted))
    for size, scales in scale_cases(rng):
        source = noise(rng, (1, 3, *size), dtype)
        expected = theirs.torch_resize(source, "lanczos", scale_factor=scales, antialias=True)
        actual = ours.resize(ours.preset("torch", "lanczos"), source, scales=scales)
        assert_within(actual, expected, tolerance, (size, scales))
