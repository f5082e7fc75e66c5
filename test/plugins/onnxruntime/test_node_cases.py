"""The onnx package's node cases, as they are shipped, with no fallback to the CPU."""

from pathlib import Path

import numpy as np
import onnx
import pytest

import sessions
from comparing import FLOAT_TOLERANCE, assert_within, run

NODES = Path(onnx.__file__).parent / "backend/test/data/node"
# An expanded case is the same one written with other operators.
CASES = sorted(
    folder.name
    for prefix in ("resize", "upsample", "gridsample", "affine_grid", "roialign")
    for folder in NODES.glob(f"test_{prefix}*")
    if not folder.name.endswith("_expanded")
)


def test_every_case_is_found():
    assert len(CASES) == 39 + 1 + 18 + 4 + 3


@pytest.mark.parametrize("name", CASES)
def test_node_case(name):
    def read(stem):
        path = NODES / name / "test_data_set_0" / f"{stem}.pb"
        return onnx.numpy_helper.to_array(onnx.load_tensor(path))

    model = onnx.load(NODES / name / "model.onnx")
    session = sessions.on_plugin(model, whole_corners="0")
    assert sessions.taken(session) == {model.graph.node[0].op_type: 1}
    inputs = {arg.name: read(f"input_{k}") for k, arg in enumerate(model.graph.input)}
    actual, expected = run(session, inputs), read("output_0")
    np.testing.assert_allclose(actual, expected, rtol=1e-3, atol=1e-7)  # onnx's own tolerance
    if "roialign_aligned" in name:
        # Their results are stored to four decimals. The CPU provider has this operator at opset 16.
        model.opset_import[0].version = 16
        expected = run(sessions.on_cpu(model), inputs)
    assert_within(actual, expected, FLOAT_TOLERANCE * max(np.abs(expected).max(), 1))
