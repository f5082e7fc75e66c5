"""A NaN or an infinity reaches no output that it leaves alone in the framework."""

import numpy as np
import pytest

import ours
import theirs
from cases import FLOAT_TOLERANCE, assert_within, noise
from releases import OPENCV, PILLOW

SIZES = [((7, 7), (3, 3)), ((11, 20), (33, 60)), ((27, 60), (9, 20)), ((21, 35), (13, 50))]


def run(like, mode, antialias, source, size):
    if like == "torch":
        return theirs.torch_resize(source, mode, size=size, antialias=antialias)
    if like == "onnxruntime":
        attributes = {"mode": mode, "antialias": int(antialias)}
        return theirs.onnxruntime_run("Resize", attributes, x=source, sizes=np.array([1, 1, *size]))
    return {OPENCV: theirs.opencv_resize, PILLOW: theirs.pillow_resize}[like](source, mode, size)


@pytest.mark.parametrize(
    ("like", "mode", "antialias"),
    [
        *(
            (like, mode, antialias)
            for like in ("torch", "onnxruntime")
            for mode in ("linear", "cubic")
            for antialias in (False, True)
        ),
        ("torch", "area", False),
        *((OPENCV, mode, False) for mode in ("linear", "cubic", "lanczos", "area")),
        *((PILLOW, mode, True) for mode in ("linear", "cubic", "lanczos", "box", "hamming")),
    ],
)
def test_holes(rng, like, mode, antialias):
    operation = ours.preset(like, mode, antialias=antialias)
    for size, wanted in SIZES:
        for hole in np.nan, np.inf, np.nan, -np.inf:
            source = noise(rng, (1, 1, *size))
            place = 0, 0, *rng.integers(size)
            source[place] = 1
            filled = run(like, mode, antialias, source, wanted)
            source[place] = 2
            weighs = np.abs(run(like, mode, antialias, source, wanted) - filled) > FLOAT_TOLERANCE
            source[place] = hole
            covered = ~np.isfinite(run(like, mode, antialias, source, wanted))

            actual = ours.resize(operation, source, wanted)
            reached = ~np.isfinite(actual)
            assert not (reached & ~covered).any(), (size, wanted, place)
            assert not (weighs & ~reached).any(), (size, wanted, place)
            assert_within(np.where(reached, filled, actual), filled, FLOAT_TOLERANCE, place)
