"""Pillow's and OpenCV's resize, alone and as the first step of a model's preprocessing."""

from ctypes import c_float, c_int32

import numpy as np
import pytest

import ours
import theirs
from c_api import MAPS, array_of
from cases import FLOAT_TOLERANCE, assert_within, noise, scale_cases, size_pairs
from releases import OPENCV, PILLOW

RESIZERS = {PILLOW: theirs.pillow_resize, OPENCV: theirs.opencv_resize}
# With how far 8-bit results may be from the framework's.
MODES = [
    *((PILLOW, mode, 0) for mode in theirs.PILLOW_MODES),
    *((OPENCV, mode, 0) for mode in ["nearest", "nearest-exact", "linear", "linear-exact"]),
    *((OPENCV, mode, 1) for mode in ["cubic", "lanczos", "area"]),
]
MEAN = np.array([123.675, 116.28, 103.53], np.float32)
DEVIATION = np.array([58.395, 57.12, 57.375], np.float32)


def photo(rng, size):
    return noise(rng, (1, *size, 3), np.uint8).transpose(0, 3, 1, 2)


@pytest.mark.parametrize(("like", "mode"), [row[:2] for row in MODES])
def test_floats(rng, like, mode):
    for size, wanted in size_pairs(rng):
        source = noise(rng, (1, 1, *size))
        actual = ours.resize(ours.preset(like, mode), source, wanted)
        assert_within(actual, RESIZERS[like](source, mode, wanted), FLOAT_TOLERANCE, (size, wanted))


@pytest.mark.parametrize(("like", "mode", "tolerance"), MODES)
def test_bytes(rng, like, mode, tolerance):
    for size, wanted in size_pairs(rng):
        source = photo(rng, size)
        actual = ours.resize(ours.preset(like, mode), source, wanted)
        assert_within(actual, RESIZERS[like](source, mode, wanted), tolerance, (size, wanted))


@pytest.mark.parametrize(
    ("like", "mode", "dtype"),
    [
        *((PILLOW, mode, np.uint16) for mode in ["linear", "cubic", "lanczos"]),
        *((OPENCV, mode, np.int16) for mode in ["linear", "linear-exact", "cubic", "area"]),
        (OPENCV, "linear-exact", np.uint16),
    ],
)
def test_16_bits(rng, like, mode, dtype):
    """Float32 can tip a tie, and Pillow's second pass can magnify what its first has tipped."""
    tolerance = 2 if like == PILLOW and mode != "linear" else 1
    tipped = []
    for size, wanted in size_pairs(rng):
        source = noise(rng, (1, 1, *size), dtype)
        actual = ours.resize(ours.preset(like, mode), source, wanted)
        expected = RESIZERS[like](source, mode, wanted)
        assert_within(actual, expected, tolerance, (size, wanted))
        tipped.append((actual != expected).ravel())
    assert np.concatenate(tipped).mean() < 0.02


@pytest.mark.parametrize("mode", theirs.PILLOW_MODES)
@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_pillow_boxes(rng, mode, dtype):
    for size, wanted in size_pairs(rng):
        source = photo(rng, size) if dtype == np.uint8 else noise(rng, (1, 1, *size))
        ends = np.sort(rng.random((2, 2)), 0) * size
        for start, end in ends, (np.floor(ends[0]), np.ceil(ends[1])):
            operation = ours.preset(PILLOW, mode)
            operation.map[2:4] = [MAPS.index("box")] * 2
            operation.roi_start[2:4], operation.roi_end[2:4] = start, end
            expected = theirs.pillow_resize(source, mode, wanted, (*start[::-1], *end[::-1]))
            actual = ours.resize(operation, source, wanted)
            assert_within(actual, expected, FLOAT_TOLERANCE, (size, wanted, start, end))


@pytest.mark.parametrize("mode", theirs.OPENCV_MODES)
def test_opencv_scales(rng, mode):
    for size, (fy, fx) in scale_cases(rng):
        source = noise(rng, (1, 1, *size))
        actual = ours.resize(ours.preset(OPENCV, mode), source, scales=[fy, fx])
        expected = theirs.opencv_resize(source, mode, fx=fx, fy=fy)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, fy, fx))


def centred(picture, size, fill):
    """`picture` padded or cut to `size`. The odd pixel goes after it, or comes off its end."""
    canvas = np.empty((1, 3, *size), np.uint8)
    canvas[:] = np.reshape(fill, (3, 1, 1))
    shared = np.minimum(picture.shape[2:], size)

    def middle(array):
        top, left = (array.shape[2:] - shared) // 2
        return array[..., top : top + shared[0], left : left + shared[1]]

    middle(canvas)[:] = middle(picture)
    return canvas


@pytest.mark.parametrize("fit", ["stretch", "letterbox", "crop"])
@pytest.mark.parametrize(("like", "mode"), [(PILLOW, "cubic"), (OPENCV, "linear")])
@pytest.mark.parametrize("dtype", [np.float32, np.float16])
def test_preprocessing_is_resizing_and_then_normalising(rng, like, mode, fit, dtype):
    wanted, order, fill = (64, 80), [2, 1, 0], [114, 100, 7]
    for _ in range(6):
        source = photo(rng, rng.integers(60, 240, 2))
        top, left, height, width = 3, 5, source.shape[2] - 9, source.shape[3] - 6
        operation = ours.preset(like, mode)
        operation.source_start[2:4], operation.source_length[2:4] = (top, left), (height, width)
        operation.channel_count = 3
        operation.channel_order = array_of(c_int32, order)
        operation.channel_fill = array_of(c_float, fill)
        operation.mean, operation.deviation = array_of(c_float, MEAN), array_of(c_float, DEVIATION)
        actual = ours.resize(operation, source, wanted, fit=fit, dtype=dtype)

        ratios = np.divide(wanted, (height, width))
        ratio = {"stretch": ratios, "letterbox": ratios.min(), "crop": ratios.max()}[fit]
        inner = np.floor(ratio * np.array([height, width]) + 0.5).astype(int).tolist()
        resized = RESIZERS[like](source[..., top : top + height, left : left + width], mode, inner)
        placed = centred(resized[:, order], wanted, fill)
        expected = (placed - MEAN[:, None, None]) / DEVIATION[:, None, None]
        # One 8-bit step is 0.017 here, so this allows only the output's own rounding.
        tolerance = 1e-6 + np.spacing(dtype(2)) / 2
        assert_within(actual, expected, tolerance, source.shape)
