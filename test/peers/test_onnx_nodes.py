"""The node cases that the onnx package ships."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import ours
from cases import FLOAT_TOLERANCE, assert_within

NODES = Path(onnx.__file__).parent / "backend/test/data/node"


def names(*patterns):
    found = [path.name for pattern in patterns for path in NODES.glob(pattern)]
    # An expanded case is the same one written with other operators.
    return sorted(name for name in found if not name.endswith("_expanded"))


RESIZES = names("test_resize_*", "test_upsample_*")
GRID_SAMPLES = names("test_gridsample*")
AFFINE_GRIDS = names("test_affine_grid_*")
ROI_ALIGNS = names("test_roialign_*")


def load(name):
    """The node's attributes, its inputs by position (None where left out) and its output."""
    graph = onnx.load(NODES / name / "model.onnx").graph
    (node,) = graph.node

    def read(file):
        return onnx.numpy_helper.to_array(onnx.load_tensor(NODES / name / "test_data_set_0" / file))

    values = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
    attributes = {k: v.decode() if isinstance(v, bytes) else v for k, v in values.items()}
    given = {value.name: read(f"input_{k}.pb") for k, value in enumerate(graph.input)}
    return attributes, [given.get(input_name) for input_name in node.input], read("output_0.pb")


def check(actual, expected):
    # onnx's own tolerance, and ours scaled to the data's range.
    np.testing.assert_allclose(actual, expected, rtol=1e-3, atol=1e-7, strict=True)
    assert_within(actual, expected, FLOAT_TOLERANCE * max(np.abs(expected).max(), 1))


def test_every_case_is_found():
    assert (len(RESIZES), len(GRID_SAMPLES), len(AFFINE_GRIDS), len(ROI_ALIGNS)) == (40, 18, 4, 3)


@pytest.mark.parametrize("name", RESIZES)
def test_resize(name):
    attributes, inputs, expected = load(name)
    if name.startswith("test_upsample"):
        attributes |= {"coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"}
        inputs.insert(1, None)
    source, roi, scales, sizes = inputs + [None] * (4 - len(inputs))
    axes = attributes.get("axes", range(source.ndim))
    operation = ours.onnx_preset(attributes, axes)
    if roi is not None:
        for axis, start, end in zip(axes, *roi.reshape(2, -1), strict=True):
            operation.roi_start[axis], operation.roi_end[axis] = start, end
    lowest_first = np.argsort(axes)
    if sizes is None:
        actual = ours.resize(operation, source, scales=scales[lowest_first].tolist(), axes=axes)
    else:
        fit = attributes.get("keep_aspect_ratio_policy", "stretch")
        actual = ours.resize(operation, source, sizes[lowest_first].tolist(), axes=axes, fit=fit)
    check(actual, expected)


@pytest.mark.parametrize("name", GRID_SAMPLES)
def test_grid_sample(name):
    attributes, (source, grid), expected = load(name)
    operation = ours.sample_preset(
        "onnxruntime",
        attributes.get("mode", "linear"),
        attributes.get("padding_mode", "zeros"),
        corners=bool(attributes.get("align_corners")),
    )
    check(ours.sample(operation, source, grid), expected)


@pytest.mark.parametrize("name", AFFINE_GRIDS)
def test_affine_grid(name):
    attributes, (matrices, shape), expected = load(name)
    corners = bool(attributes.get("align_corners"))
    operation = ours.sample_preset("onnxruntime", "linear", corners=corners)
    check(ours.affine_grid(operation, matrices, shape[2:].tolist()), expected)


@pytest.mark.parametrize("name", ROI_ALIGNS)
def test_roi_align(name):
    """The expected values are printed to four decimals, so only onnx's own tolerance applies."""
    attributes, (source, boxes, indices), expected = load(name)
    actual = ours.roi_align("onnxruntime", attributes, source, np.column_stack([indices, boxes]))
    np.testing.assert_allclose(actual, expected, rtol=1e-3, atol=1e-7, strict=True)
