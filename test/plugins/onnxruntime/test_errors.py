"""A failure is the host's own error, names its cause, and leaves the session usable."""

import numpy as np
import pytest
from onnxruntime.capi.onnxruntime_pybind11_state import InvalidArgument

import sessions
from comparing import FLOAT_TOLERANCE, assert_within, floats, integers, run
from models import one_node

X = np.linspace(0, 1, 200, dtype=np.float32).reshape(1, 2, 10, 10)
CROP = {"coordinate_transformation_mode": "tf_crop_and_resize"}
BOX = floats(1, 2, 7, 8).reshape(1, 4)
GOOD = {
    "scales": ("Resize", {"x": X, "scales": floats(1, 1, 1.5, 1.5)}, {"mode": "linear"}),
    "sizes": ("Resize", {"x": X, "sizes": integers(1, 2, 15, 15)}, {"mode": "linear"}),
    "roi": (
        "Resize",
        {"x": X, "roi": floats(0, 0, 0, 0, 1, 1, 1, 1), "sizes": integers(1, 2, 15, 15)},
        {"mode": "linear", **CROP},
    ),
    "grid": ("GridSample", {"x": X, "grid": X.reshape(1, 10, 10, 2)}, {}),
    "size": ("AffineGrid", {"theta": X[0, :, :2, :3].copy(), "size": integers(2, 1, 4, 4)}, {}),
    "batch_indices": ("RoiAlign", {"x": X, "rois": BOX, "batch_indices": integers(0)}, {}),
}


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("scales", floats(1, 1, 0, 2), r"scales\[2\] is 0"),
        ("scales", floats(1, 1, 2, -1), r"scales\[3\] is -1"),
        ("scales", floats(1, 1, np.nan, 2), r"scales\[2\] is nan"),
        ("scales", floats(1, 1, 1e8, 2), "the limit is"),
        ("scales", floats(2, 2), "scales has 2 values for 4 axes"),
        ("scales", floats(), "either scales or sizes"),
        ("sizes", integers(1, 2, -5, 5), r"sizes\[2\] is -5"),
        ("sizes", integers(1, 2, 2**62, 5), "the limit is"),
        ("roi", floats(0, 0, 1, 1), "roi has 4 values, but needs 8"),
        ("roi", floats(0, 0, np.inf, 0, 1, 1, 1, 1), r"roi_start\[2\] is inf"),
        ("grid", np.zeros((1, 4, 4, 3), np.float32), "the grid is 1x4x4x3, but source 1x2x10x10"),
        ("grid", np.zeros((3, 4, 4, 2), np.float32), "the grid is 3x4x4x2"),
        ("size", integers(2, 1, 4), "size has 3 values"),
        ("size", integers(2, 1, 4, 4, 4), "the matrices are 2x2x3"),
        ("size", integers(2, 1, -4, 4), "is -4"),
        ("batch_indices", integers(1), "a batch index is 1, and the batch is 1"),
        ("batch_indices", integers(0, 0), "one value for each of 1 boxes"),
    ],
)
def test_bad_input(name, bad, cause):
    operator, inputs, settings = GOOD[name]
    model = one_node(operator, inputs, **settings)
    session = sessions.on_plugin(model)
    with pytest.raises(InvalidArgument, match=f"clresample: .*{cause}"):
        run(session, inputs | {name: bad})
    assert_within(run(session, inputs), run(sessions.on_cpu(model), inputs), FLOAT_TOLERANCE)


def test_an_output_that_no_machine_holds():
    operator, inputs, settings = GOOD["size"]
    session = sessions.on_plugin(one_node(operator, inputs, **settings))
    # The host's arena sizes its next region by the failed request, so it needs one beforehand.
    run(session, inputs)
    with pytest.raises(Exception, match="clresample: "):
        run(session, inputs | {"size": integers(2, 1, 2**22, 2**22)})
    assert run(session, inputs).shape == (2, 4, 4, 2)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("whole_corners", "yes", 'whole_corners is "yes": it must be one of 0, 1'),
        ("compile", "all", 'compile is "all": it must be one of plain, tuned'),
        ("threshold", "1ms", 'threshold is "1ms": it must be a whole number'),
        ("threshold", "-1", 'threshold is "-1"'),
        ("operators", "Resize,Conv", '"Conv": it must be one of AffineGrid, GridSample, Resize'),
        ("treshold", "0", '"treshold": .* cache_dir, compile, device, operators, threshold, whole'),
    ],
)
def test_bad_option(option, value, cause):
    with pytest.raises(Exception, match=f"clresample: .*{cause}"):
        sessions.on_plugin(one_node("Resize", GOOD["sizes"][1]), **{option: value})
