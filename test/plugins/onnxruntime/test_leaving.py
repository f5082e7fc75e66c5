"""What the plugin cannot do goes to the CPU provider, with the reason in the log."""

import numpy as np
import pytest

import models
import sessions
from comparing import assert_within, floats, integers, noise, run
from models import one_node

INFO = 1
DOUBLED = floats(1, 1, 2, 2)


def assert_left(capfd, model, inputs, reason):
    mixed = sessions.session(model, {}, log_level=INFO)
    assert not sessions.taken(mixed)
    (line, *_) = (line for line in capfd.readouterr().err.splitlines() if "] leaves " in line)
    assert reason in line
    assert_within(run(mixed, inputs), run(sessions.on_cpu(model), inputs), 0)


@pytest.mark.parametrize("static", [False, True])
@pytest.mark.parametrize(
    ("shape", "dtype", "settings", "reason"),
    [
        ((1, 2, 4, 4), np.int32, {"mode": "linear"}, "only copied"),
        ((1, 1, 1, 2, 4, 4), np.float32, {}, "rank 6"),
        ((1, 2, 4, 4), np.float32, {"mode": "cubic", "cubic_coeff_a": -200.0}, "cubic_coefficient"),
        (
            (1, 2, 4, 4),
            np.float32,
            {"coordinate_transformation_mode": "tf_half_pixel_for_nn", "opset": 13},
            "tf_half_pixel_for_nn",
        ),
    ],
)
def test_resize(capfd, rng, shape, dtype, settings, reason, static):
    inputs = {"x": noise(rng, shape, dtype), "scales": floats(*[1] * (len(shape) - 2), 2, 2)}
    model = one_node("Resize", inputs, constant=["scales"], static=static, **settings)
    assert_left(capfd, model, inputs, reason)


def test_more_taps_than_the_limit(capfd, rng):
    inputs = {"x": noise(rng, (1, 1, 1, 100_000)), "sizes": integers(1, 1, 1, 1)}
    model = one_node("Resize", inputs, constant=["sizes"], static=True, mode="linear", antialias=1)
    assert_left(capfd, model, inputs, "taps")


def test_doubles(capfd, rng):
    inputs = {"x": noise(rng, (1, 1, 4, 4), float), "grid": noise(rng, (1, 3, 3, 2), float)}
    assert_left(capfd, one_node("GridSample", inputs), inputs, "element type")


@pytest.mark.parametrize(
    ("mode", "scales_shape", "is_taken"),
    [("nearest", None, False), ("nearest", [4], True), ("linear", None, True)],
)
def test_unknown_rank(rng, mode, scales_shape, is_taken):
    graph = models.Graph()
    x, scales = graph.input("x", np.float32, None), graph.input("scales", np.float32, scales_shape)
    model = graph.model(graph.add("Resize", x, "", scales, mode=mode))
    mixed = sessions.on_both(model)
    assert bool(sessions.taken(mixed)) == is_taken
    inputs = {"x": noise(rng, (1, 2, 9, 9)), "scales": DOUBLED}
    assert_within(run(mixed, inputs), run(sessions.on_cpu(model), inputs), 1e-6)


def test_no_fallback_refuses_a_node_that_is_left(rng):
    model = one_node(
        "Resize", {"x": noise(rng, (1, 1, 2, 2), np.int32), "scales": DOUBLED}, mode="linear"
    )
    with pytest.raises(Exception, match="fallback to CPU EP has been explicitly disabled"):
        sessions.on_plugin(model)
