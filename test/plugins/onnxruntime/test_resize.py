"""Resize against the CPU provider. One session takes all the shapes and scales of a test."""

import numpy as np
import pytest

import sessions
from comparing import FLOAT_TOLERANCE, assert_like_cpu, assert_within, floats, integers, noise, run
from models import one_node

TRANSFORMS = ["half_pixel", "asymmetric", "pytorch_half_pixel", "half_pixel_symmetric"]
HALF_ULP = 2.0**-11  # of float16, below 1


def picture(rng, dtype=np.float32):
    return noise(rng, (1, 2, *rng.integers(8, 40, 2)), dtype)


def by_sizes(rng, dtype=np.float32, count=6):
    sizes = (integers(1, 2, *rng.integers(8, 40, 2)) for _ in range(count))
    return [{"x": picture(rng, dtype), "sizes": wanted} for wanted in sizes]


def by_scales(rng, count=6):
    # One picture, so that only the scales tell the plans apart.
    x = picture(rng)
    return [{"x": x, "scales": floats(1, 1, *rng.uniform(0.4, 2.5, 2))} for _ in range(count)]


@pytest.mark.parametrize("transform", TRANSFORMS)
@pytest.mark.parametrize("mode", ["nearest", "linear"])
def test_run_time_scales_and_sizes(rng, mode, transform):
    tolerance = 0 if mode == "nearest" else FLOAT_TOLERANCE
    settings = {"mode": mode, "coordinate_transformation_mode": transform}
    assert_like_cpu("Resize", by_sizes(rng), tolerance, **settings)
    assert_like_cpu("Resize", by_scales(rng), tolerance, **settings)


def test_scales_that_give_the_same_shape(rng):
    x = noise(rng, (1, 2, 10, 10))
    cases = [{"x": x, "scales": floats(1, 1, scale, scale)} for scale in (1.5, 1.59, 1.5)]
    assert_like_cpu("Resize", cases, mode="linear")


@pytest.mark.parametrize(
    ("dtype", "mode", "tolerance"),
    [
        (np.float16, "nearest", 0),
        (np.float16, "linear", HALF_ULP),
        (np.uint8, "nearest", 0),
        (np.uint8, "linear", 1),
        (np.int8, "linear", 1),
        (np.int32, "nearest", 0),
    ],
)
def test_types(rng, dtype, mode, tolerance):
    assert_like_cpu("Resize", by_sizes(rng, dtype, 2), tolerance, mode=mode)


def test_64_bit_labels_which_the_cpu_provider_lacks(rng):
    inputs = {"x": picture(rng, np.int64), "scales": floats(1, 1, 2, 2)}
    actual = run(sessions.on_plugin(one_node("Resize", inputs)), inputs)
    assert_within(actual, inputs["x"].repeat(2, 2).repeat(2, 3), 0)


def test_channels_last_bytes(rng):
    inputs = {"x": noise(rng, (1, 30, 40, 3), np.uint8), "sizes": integers(1, 17, 23, 3)}
    assert_like_cpu("Resize", [inputs], 1, mode="linear")


def test_volume(rng):
    inputs = {"x": noise(rng, (1, 2, 4, 5, 6)), "scales": floats(1, 1, 2, 2, 2)}
    assert_like_cpu("Resize", [inputs], mode="linear")


def test_negative_axes_in_any_order(rng):
    inputs = {"x": picture(rng), "sizes": integers(31, 12)}
    actual = run(sessions.on_plugin(one_node("Resize", inputs, axes=[-1, -2])), inputs)
    assert_within(actual, run(sessions.on_cpu(one_node("Resize", inputs, axes=[3, 2])), inputs), 0)


@pytest.mark.parametrize("static", [False, True])
def test_stored_scales(rng, static):
    assert_like_cpu("Resize", by_scales(rng, 1), 0, constant=["scales"], static=static)


def test_opset_11_has_empty_inputs_for_those_left_out(rng):
    cases = [{"roi": floats(), "scales": floats(), **case} for case in by_sizes(rng, count=2)]
    assert_like_cpu("Resize", cases, 0, constant=["roi", "scales"], opset=11)


@pytest.mark.parametrize("mode", ["nearest", "linear"])
def test_opset_10(rng, mode):
    assert_like_cpu("Resize", by_scales(rng), mode=mode, opset=10)


def test_upsample_with_scales_as_an_attribute(rng):
    assert_like_cpu("Upsample", [{"x": picture(rng)}], 0, scales=[1.0, 1.0, 2.0, 1.5], opset=7)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_roi_of_any_type(rng, dtype):
    settings = {"mode": "linear", "coordinate_transformation_mode": "tf_crop_and_resize"}
    roi = floats(0, 0, 0.25, -0.125, 1, 1, 0.75, 0.5)
    inputs = {"x": noise(rng, (1, 2, 9, 9)), "roi": roi, "sizes": integers(1, 2, 12, 14)}
    expected = run(sessions.on_cpu(one_node("Resize", inputs, **settings)), inputs)
    inputs["roi"] = roi.astype(dtype)
    actual = run(sessions.on_plugin(one_node("Resize", inputs, **settings)), inputs)
    assert_within(actual, expected, FLOAT_TOLERANCE)


def test_no_roi_is_the_whole_input(rng):
    settings = {"mode": "linear", "coordinate_transformation_mode": "tf_crop_and_resize"}
    assert_like_cpu("Resize", by_scales(rng, 2), **settings)


def test_corners_are_the_cpu_providers_unless_the_specifications_are_asked_for():
    inputs = {"x": floats(0, 1, 2, 3, 4).reshape(1, 1, 1, 5), "scales": floats(1, 1, 1, 0.5)}
    settings = {"mode": "linear", "coordinate_transformation_mode": "align_corners"}
    model = one_node("Resize", inputs, **settings)
    assert run(sessions.on_cpu(model), inputs).ravel().tolist() == [0, 4]
    assert run(sessions.on_plugin(model), inputs).ravel().tolist() == [0, 4]
    specified = run(sessions.on_plugin(model, whole_corners="0"), inputs)
    assert specified.ravel() == pytest.approx([0, 4 / 1.5])


@pytest.mark.parametrize("mode", ["nearest", "linear", "cubic"])
@pytest.mark.parametrize("transform", [*TRANSFORMS, "align_corners", "tf_crop_and_resize"])
def test_lengths_that_are_kept_or_become_one(rng, mode, transform):
    x, roi = noise(rng, (1, 2, 10, 12)), floats(0, 0, 0.25, 0.125, 1, 1, 0.75, 1)
    settings = {"mode": mode, "coordinate_transformation_mode": transform}
    tolerance = 0 if mode == "nearest" else FLOAT_TOLERANCE
    for name, values in {
        "scales": [floats(1, 1, *s) for s in [(1, 1.7), (1.05, 1.05), (1.05, 0.7), (0.15, 1)]],
        "sizes": [integers(1, 2, *s) for s in [(10, 17), (10, 12), (1, 12), (7, 1)]],
    }.items():
        cases = [{"x": x, "roi": roi, name: value} for value in values]
        assert_like_cpu("Resize", cases, tolerance, **settings)


@pytest.mark.parametrize(
    ("shape", "scales"), [((0, 2, 4, 4), (1, 1, 2, 2)), ((1, 2, 3, 8), (1, 1, 0.25, 0.5))]
)
def test_empty_output(rng, shape, scales):
    assert_like_cpu("Resize", [{"x": noise(rng, shape), "scales": floats(*scales)}], 0)
