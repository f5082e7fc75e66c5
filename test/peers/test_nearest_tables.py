"""Nearest picks the framework's pixel for every pair of lengths up to 256. No device is used."""

import cv2
import numpy as np
import pytest
import torch
from PIL import Image

import c_api
import ours
import theirs
from releases import ONNXRUNTIME_WIDENS_TIES, OPENCV, PILLOW

LONGEST = 256
LENGTHS = range(1, LONGEST + 1)


def ties(transform, length):
    """Where the exact coordinate lies halfway between two pixels."""
    tables = []
    for rounding in "round_prefer_ceil", "round_prefer_floor":
        operation = ours.preset("exact", "nearest", [0])
        ours.set_map(operation, transform)
        operation.rounding[0] = c_api.ROUNDINGS.index(rounding)
        tables.append(ours.nearest_tables(operation, length, LONGEST))
    return tables[0] != tables[1]


def check_every_pair(operation, resizer, may_differ=lambda _length: np.False_):
    """`resizer(ramp)` gives a function from an output length to the resized ramp."""
    for length in LENGTHS:
        resize = resizer(np.arange(length, dtype=np.float32))
        expected = np.concatenate([resize(out) for out in LENGTHS])
        actual = ours.nearest_tables(operation, length, LONGEST)
        wrong = np.repeat(LENGTHS, LENGTHS)[(actual != expected) & ~may_differ(length)]
        assert wrong.size == 0, f"from {length} to {np.unique(wrong)}"


@pytest.mark.parametrize("mode", ["nearest", "nearest-exact"])
def test_torch(mode):
    def resizer(ramp):
        # The channels-last kernel is the one that agrees with CUDA.
        source = torch.from_numpy(ramp).repeat(1, 4, 1, 1).to(memory_format=torch.channels_last)
        interpolate = torch.nn.functional.interpolate
        return lambda out: interpolate(source, (1, out), mode=mode).numpy()[0, 0, 0]

    check_every_pair(ours.preset("torch", mode, [0]), resizer)


@pytest.mark.parametrize("rounding", c_api.ROUNDINGS)
@pytest.mark.parametrize(
    "transform",
    ["asymmetric", "half_pixel", "pytorch_half_pixel", "half_pixel_symmetric", "align_corners"],
)
def test_onnxruntime(transform, rounding):
    attributes = {"coordinate_transformation_mode": transform, "nearest_mode": rounding}
    sizes = {out: np.array([out]) for out in LENGTHS}
    inputs = {"x": np.zeros(1, np.float32), "sizes": sizes[1]}
    session = theirs.onnxruntime_session(theirs.onnx_model("Resize", inputs, attributes))

    def resizer(ramp):
        return lambda out: session.run(["y"], {"x": ramp, "sizes": sizes[out]})[0]

    operation = ours.onnx_preset(attributes, [0])
    if ONNXRUNTIME_WIDENS_TIES and rounding.startswith("round"):
        check_every_pair(operation, resizer, lambda length: ties(transform, length))
    else:
        check_every_pair(operation, resizer)


@pytest.mark.parametrize("mode", ["nearest", "nearest-exact"])
def test_opencv(mode):
    def resizer(ramp):
        flag = theirs.OPENCV_MODES[mode]
        return lambda out: cv2.resize(ramp[None], (out, 1), interpolation=flag)[0]

    check_every_pair(ours.preset(OPENCV, mode, [0]), resizer)


def test_pillow():
    def resizer(ramp):
        picture = Image.fromarray(ramp[None])
        return lambda out: np.asarray(picture.resize((out, 1), Image.Resampling.NEAREST))[0]

    check_every_pair(ours.preset(PILLOW, "nearest", [0]), resizer)
