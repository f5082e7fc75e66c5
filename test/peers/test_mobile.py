"""MNN and LiteRT."""

import numpy as np
import pytest

import mobile
import ours
from cases import FLOAT_TOLERANCE, assert_within, lengths, noise, scale_cases, size_pairs

MNN_MODES = {
    "nearest": {"mode": "nearest", "nearest_mode": "floor"},
    "nearest-exact": {"mode": "nearest", "nearest_mode": "round_prefer_floor"},
    "linear": {"mode": "linear"},
    "cubic": {"mode": "cubic"},
}
# Each preset, and the ONNX transform that MNN's converter turns into it.
MNN_PRESETS = [
    ("nearest", "asymmetric"),
    ("nearest-exact", "half_pixel"),
    ("linear", "half_pixel"),
    ("cubic", "half_pixel"),
    *((mode, "align_corners") for mode in MNN_MODES),
]


def mnn_resize(source, mode, transform, **inputs):
    attributes = MNN_MODES[mode] | {"coordinate_transformation_mode": transform}
    return mobile.mnn_run("Resize", attributes, x=source, **inputs)


@pytest.mark.parametrize(("mode", "transform"), MNN_PRESETS)
def test_mnn_sizes(rng, mode, transform):
    operation = ours.preset("mnn", mode, corners=transform == "align_corners")
    for size, wanted in [*size_pairs(rng), ((2, 513), (2, 1025))]:
        source = noise(rng, (1, 3, *size))
        expected = mnn_resize(source, mode, transform, sizes=np.array([1, 3, *wanted]))
        actual = ours.resize(operation, source, wanted)
        if (mode, transform) == ("cubic", "half_pixel"):
            # Before the first pixel's centre, MNN takes its taps one pixel too far on.
            top, left = np.ceil(np.divide(wanted, size) / 2 - 0.5).astype(int)
            actual, expected = actual[..., top:, left:], expected[..., top:, left:]
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, wanted))


def test_mnn_volumes(rng):
    operation = ours.preset("mnn", "nearest", (2, 3, 4))
    for size, wanted in size_pairs(rng, 3):
        source = noise(rng, (1, 3, *size))
        expected = mnn_resize(source, "nearest", "asymmetric", sizes=np.array([1, 3, *wanted]))
        assert_within(ours.resize(operation, source, wanted), expected, 0, (size, wanted))


@pytest.mark.parametrize(("mode", "transform"), MNN_PRESETS[:3])
def test_mnn_scales(rng, mode, transform):
    for size, scales in scale_cases(rng):
        source = noise(rng, (1, 3, *size))
        expected = mnn_resize(source, mode, transform, scales=np.array([1, 1, *scales], np.float32))
        actual = ours.resize(ours.preset("mnn", mode), source, scales=scales)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, scales))


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border"])
@pytest.mark.parametrize(("mode", "name"), [("nearest", "nearest"), ("linear", "bilinear")])
def test_mnn_grid_sample(rng, mode, name, padding, corners):
    operation = ours.sample_preset("mnn", mode, padding, corners=corners)
    attributes = {"mode": name, "padding_mode": padding, "align_corners": int(corners)}
    for _ in range(5):
        source = noise(rng, (2, 3, *lengths(rng, 2, 30)))
        # Sixteenths land on many ties.
        grid = rng.integers(-24, 25, (2, 16, 16, 2)).astype(np.float32) / 16
        expected = mobile.mnn_run("GridSample", attributes, x=source, grid=grid)
        assert_within(ours.sample(operation, source, grid), expected, FLOAT_TOLERANCE, source.shape)


@pytest.mark.parametrize("dtype", [np.float32, np.uint8, np.int8])
@pytest.mark.parametrize("flag", ["legacy", "halfPixelCenters", "alignCorners"])
@pytest.mark.parametrize("linear", [False, True])
def test_litert(rng, linear, flag, dtype):
    nearest = "nearest-exact" if flag == "halfPixelCenters" else "nearest"
    operation = ours.preset(
        "tflite", "linear" if linear else nearest, corners=flag == "alignCorners"
    )
    if linear and flag == "legacy":
        ours.set_map(operation, "asymmetric")
    flags = {} if flag == "legacy" else {flag: True}
    tolerance = FLOAT_TOLERANCE if dtype == np.float32 else 1
    for size, wanted in size_pairs(rng):
        if linear and dtype == np.int8 and np.any(np.square(wanted) > 1024 * np.array(size)):
            continue  # LiteRT's rounded step could carry it past the end of its input.
        source = noise(rng, (1, 3, *size), dtype)
        expected = mobile.litert_resize(source, wanted, linear, **flags)
        actual = ours.resize(operation, source, wanted)
        assert_within(actual, expected, tolerance if linear else 0, (size, wanted))
