import numpy as np
import pytest

import ours
import theirs
from cases import FLOAT_TOLERANCE, assert_within, lengths, noise, scale_cases, size_pairs

FILTERS = pytest.mark.parametrize(
    "settings",
    [
        {"mode": "nearest"},
        {"mode": "linear"},
        {"mode": "cubic"},
        {"mode": "cubic", "cubic_coeff_a": -0.5, "exclude_outside": 1},
        {"mode": "linear", "antialias": 1},
        {"mode": "linear", "antialias": 1, "exclude_outside": 1},
        {"mode": "cubic", "antialias": 1},
    ],
    ids=lambda settings: ",".join(f"{key}={value}" for key, value in settings.items()),
)
TRANSFORMS = ["half_pixel", "asymmetric", "pytorch_half_pixel", "half_pixel_symmetric"]


def run_resize(attributes, source, wanted, **inputs):
    sizes = np.array([*source.shape[:2], *wanted])
    return theirs.onnxruntime_run("Resize", attributes, x=source, sizes=sizes, **inputs)


@FILTERS
@pytest.mark.parametrize("transform", [*TRANSFORMS, "align_corners"])
def test_sizes(rng, settings, transform):
    attributes = settings | {"coordinate_transformation_mode": transform}
    for size, wanted in size_pairs(rng):
        source = noise(rng, (1, 2, *size))
        actual = ours.resize(ours.onnx_preset(attributes), source, wanted)
        expected = run_resize(attributes, source, wanted)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, wanted))


@FILTERS
@pytest.mark.parametrize("transform", [*TRANSFORMS, "align_corners"])
def test_scales(rng, settings, transform):
    attributes = settings | {"coordinate_transformation_mode": transform}
    operation = ours.onnx_preset(attributes)
    if transform == "align_corners":
        # The preset follows the specification here. This map is what ONNX Runtime does.
        ours.set_map(operation, "corners")
    for size, scales in scale_cases(rng):
        source = noise(rng, (1, 2, *size))
        factors = np.array([1, 1, *scales], np.float32)
        expected = theirs.onnxruntime_run("Resize", attributes, x=source, scales=factors)
        actual = ours.resize(operation, source, scales=scales)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, scales))


@pytest.mark.parametrize(("mode", "antialias"), [("nearest", 0), ("linear", 0), ("linear", 1)])
def test_volumes(rng, mode, antialias):
    attributes = {"mode": mode, "antialias": antialias}
    for size, wanted in size_pairs(rng, 3):
        source = noise(rng, (1, 2, *size))
        actual = ours.resize(ours.onnx_preset(attributes, (2, 3, 4)), source, wanted)
        expected = run_resize(attributes, source, wanted)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, wanted))


@pytest.mark.parametrize("fit", ["not_larger", "not_smaller"])
def test_aspect_ratio_policy(rng, fit):
    attributes = {"mode": "linear", "keep_aspect_ratio_policy": fit, "axes": [2, 3]}
    for _ in range(30):
        source = noise(rng, (1, 2, *rng.integers(20, 60, 2)))
        sizes = rng.integers(10, 90, 2)
        expected = theirs.onnxruntime_run("Resize", attributes, x=source, sizes=sizes)
        actual = ours.resize(ours.onnx_preset(attributes), source, sizes.tolist(), fit=fit)
        assert_within(actual, expected, FLOAT_TOLERANCE, (source.shape, sizes))


@pytest.mark.parametrize("mode", ["nearest", "linear", "cubic"])
def test_crop_and_resize(rng, mode):
    attributes = {
        "mode": mode,
        "coordinate_transformation_mode": "tf_crop_and_resize",
        "extrapolation_value": 0.25,
    }
    for size, wanted in size_pairs(rng):
        if np.equal(size, wanted).any():
            continue  # ONNX Runtime ignores the roi of an axis that keeps its length.
        source = noise(rng, (1, 2, *size))
        start, end = rng.uniform(-0.3, 1.3, (2, 2)).astype(np.float32).tolist()
        operation = ours.onnx_preset(attributes)
        operation.roi_start[2:4], operation.roi_end[2:4] = start, end
        roi = np.array([0, 0, *start, 1, 1, *end], np.float32)
        expected = run_resize(attributes, source, wanted, roi=roi)
        actual = ours.resize(operation, source, wanted)
        assert_within(actual, expected, FLOAT_TOLERANCE, (size, wanted, roi))


@pytest.mark.parametrize(("mode", "antialias"), [("linear", 0), ("linear", 1), ("cubic", 1)])
def test_bytes(rng, mode, antialias):
    attributes = {"mode": mode, "antialias": antialias}
    for size, wanted in size_pairs(rng):
        source = noise(rng, (1, 3, *size), np.uint8)
        actual = ours.resize(ours.onnx_preset(attributes), source, wanted)
        assert_within(actual, run_resize(attributes, source, wanted), 1, (size, wanted))


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
def test_grid_sample_ties(padding, corners):
    source = np.arange(1, 21, dtype=np.float32).reshape(1, 1, 4, 5)
    eighths = np.arange(-32, 33, dtype=np.float32) / 8
    grid = np.stack(np.meshgrid(eighths, eighths), -1)[None]
    attributes = {"mode": "nearest", "padding_mode": padding, "align_corners": int(corners)}
    expected = theirs.onnxruntime_run("GridSample", attributes, x=source, grid=grid)
    operation = ours.sample_preset("onnxruntime", "nearest", padding, corners=corners)
    assert_within(ours.sample(operation, source, grid), expected, 0)


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("padding", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("mode", ["linear", "cubic"])
def test_grid_sample(rng, mode, padding, corners):
    operation = ours.sample_preset("onnxruntime", mode, padding, corners=corners)
    attributes = {"mode": mode, "padding_mode": padding, "align_corners": int(corners)}
    for _ in range(5):
        source = noise(rng, (2, 3, *rng.integers(2, 30, 2)))
        grid = rng.uniform(-1.5, 1.5, (2, 9, 11, 2)).astype(np.float32)
        expected = theirs.onnxruntime_run("GridSample", attributes, x=source, grid=grid)
        assert_within(ours.sample(operation, source, grid), expected, FLOAT_TOLERANCE, source.shape)


@pytest.mark.parametrize("corners", [False, True])
def test_affine_grid(rng, corners):
    operation = ours.sample_preset("onnxruntime", "linear", corners=corners)
    for size in [(1, 5), (4, 1), *(lengths(rng, 2, 60) for _ in range(10))]:
        matrices = noise(rng, (2, 2, 3))
        attributes, shape = {"align_corners": int(corners)}, np.array([2, 1, *size])
        expected = theirs.onnxruntime_run("AffineGrid", attributes, x=matrices, size=shape)
        assert_within(ours.affine_grid(operation, matrices, size), expected, FLOAT_TOLERANCE, size)
