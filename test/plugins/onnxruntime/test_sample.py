"""GridSample, AffineGrid and RoiAlign against the CPU provider."""

import numpy as np
import pytest

import sessions
from comparing import FLOAT_TOLERANCE, assert_like_cpu, assert_within, integers, noise, run
from models import one_node


def sampling(rng, dtype=np.float32, grid_type=np.float32):
    grid = rng.uniform(-1.3, 1.3, (2, *rng.integers(1, 12, 2), 2)).astype(grid_type)
    return {"x": noise(rng, (2, 3, *rng.integers(2, 12, 2)), dtype), "grid": grid}


@pytest.mark.parametrize(
    "settings",
    [
        {"opset": 22},
        {"opset": 20, "mode": "nearest", "align_corners": 1},
        {"opset": 16, "mode": "bilinear", "padding_mode": "border"},
        {"opset": 16, "mode": "bicubic"},
        {"domain": "com.microsoft", "padding_mode": "reflection"},
    ],
    ids=str,
)
def test_every_version_with_dynamic_shapes(rng, settings):
    assert_like_cpu("GridSample", [sampling(rng) for _ in range(4)], **settings)


@pytest.mark.parametrize(
    ("dtype", "grid_type", "rounding"),
    [
        (np.float16, np.float16, 2.0**-12),
        (np.float16, np.float32, 2.0**-12),
        (np.uint8, np.float32, 0.5),
    ],
)
def test_narrow_types_are_the_float_result_rounded(rng, dtype, grid_type, rounding):
    inputs = sampling(rng, dtype, grid_type)
    actual = run(sessions.on_plugin(one_node("GridSample", inputs)), inputs)
    wide = {name: value.astype(np.float32) for name, value in inputs.items()}
    expected = run(sessions.on_cpu(one_node("GridSample", wide)), wide)
    assert actual.dtype == dtype
    tolerance = rounding + FLOAT_TOLERANCE * wide["x"].max()
    assert_within(actual.astype(np.float32), expected, tolerance)


@pytest.mark.parametrize("corners", [0, 1])
@pytest.mark.parametrize("rank", [2, 3])
def test_affine_grid_with_run_time_sizes(rng, rank, corners):
    cases = [
        {
            "theta": noise(rng, (n, rank, rank + 1)),
            "size": integers(n, 3, *rng.integers(2, 9, rank)),
        }
        for n in (1, 2, 3)
    ]
    assert_like_cpu("AffineGrid", cases, align_corners=corners)


def test_affine_grid_in_half(rng):
    inputs = {"theta": noise(rng, (2, 2, 3), np.float16) / 3, "size": integers(2, 1, 5, 7)}
    actual = run(sessions.on_plugin(one_node("AffineGrid", inputs)), inputs)
    inputs["theta"] = inputs["theta"].astype(np.float32)
    expected = run(sessions.on_cpu(one_node("AffineGrid", inputs)), inputs)
    assert actual.dtype == np.float16
    assert_within(actual.astype(np.float32), expected, 2.0**-12 + FLOAT_TOLERANCE)


def regions(rng, count):
    corners = rng.uniform(-4, 24, (count, 2))
    return {
        "x": noise(rng, (2, 3, *rng.integers(8, 14, 2))),
        "rois": np.hstack([corners, corners + rng.uniform(0, 16, (count, 2))]).astype(np.float32),
        "batch_indices": rng.integers(0, 2, count),
    }


@pytest.mark.parametrize(
    "settings",
    [
        {"opset": 10},
        {"opset": 16, "sampling_ratio": 2},
        {"opset": 16, "coordinate_transformation_mode": "output_half_pixel"},
        {"opset": 16, "mode": "max", "sampling_ratio": 2},
    ],
    ids=str,
)
def test_roi_align_with_any_number_of_boxes(rng, settings):
    cases = [regions(rng, count) for count in (5, 0, 1, 40)]
    sizes = {"output_height": 3, "output_width": 4, "spatial_scale": 0.5}
    assert_like_cpu("RoiAlign", cases, **sizes, **settings)
