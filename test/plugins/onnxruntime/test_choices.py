"""Which nodes are worth taking, and when their programs are compiled."""

import re

import numpy as np
import onnxruntime
import pytest

import models
import sessions
from comparing import assert_within, floats, noise, run
from models import one_node

INFO, WARNING = 1, 2
DOUBLED = floats(1, 1, 2, 2)


def upscale(shape, *, static=True, **settings):
    inputs = {"x": np.zeros(shape, np.float32), "scales": DOUBLED}
    return one_node("Resize", inputs, constant=["scales"], static=static, **settings)


def reason_for_leaving(capfd, model, **options):
    assert not sessions.taken(sessions.session(model, options, log_level=INFO))
    return re.findall(r"\] leaves Resize '\w+': (.*)", capfd.readouterr().err)[0]


@pytest.mark.parametrize("static", [False, True])
def test_a_costly_node_is_taken_unless_the_threshold_is_higher(capfd, static):
    model = upscale((1, 4, 256, 256), static=static, mode="cubic")
    assert sessions.taken(sessions.session(model, {})) == {"Resize": 1}
    assert "under the threshold" in reason_for_leaving(capfd, model, threshold="10000000")


def test_a_small_node_is_left_unless_it_must_be_taken(capfd):
    model = upscale((1, 2, 8, 8), mode="cubic")
    assert "under the threshold" in reason_for_leaving(capfd, model)
    assert sessions.taken(sessions.session(model, {"threshold": "0"}))
    assert sessions.taken(sessions.session(model, {}, sessions.NO_FALLBACK))


def test_a_node_that_the_device_runs_no_faster_is_left(capfd):
    model = upscale(
        (1, 1, 48, 48), coordinate_transformation_mode="asymmetric", nearest_mode="floor"
    )
    assert "and the device takes" in reason_for_leaving(capfd, model, threshold="1")


def test_a_chain_of_convolutions_makes_the_cpu_provider_quick(capfd):
    def estimate(operator, *, after):
        graph = models.Graph()
        x = graph.input("x", np.float32, [1, 16, 256, 256])
        x = graph.convolve(x, 16, 16) if operator == "Conv" else graph.add(operator, x)
        x = graph.add("Resize", graph.add("Relu", x), "", graph.constant(DOUBLED), mode="linear")
        model = graph.model(graph.convolve(x, 16, 16) if after else x)
        reason = reason_for_leaving(capfd, model, threshold="10000000")
        return int(re.findall(r"should take (\d+) us", reason)[0])

    unblocked = estimate("Exp", after=True)
    assert 4 * estimate("Conv", after=True) < unblocked == estimate("Conv", after=False)


def test_ties_are_left_to_a_later_host(capfd):
    reason = reason_for_leaving(capfd, upscale((1, 2, 8, 8)))
    assert ("ties" in reason) == sessions.IS_LATER_HOST


def test_operators():
    chosen = sessions.on_both(models.flow_warp(), operators="GridSample, AffineGrid")
    assert sessions.taken(chosen) == {"GridSample": 1, "AffineGrid": 1}


@pytest.fixture
def compiled(capfd):
    """Returns the kernels that were compiled since it was last called."""
    onnxruntime.set_default_logger_severity(INFO)
    yield lambda: re.findall(r"compiled kernel (\w+)", capfd.readouterr().err)
    onnxruntime.set_default_logger_severity(WARNING)


def test_a_run_compiles_a_tuned_program_only_if_asked(compiled, rng, tmp_path):
    inputs = {"x": noise(rng, (1, 2, 32, 32))}

    def kernels(*, static, **options):
        model = upscale(inputs["x"].shape, static=static)
        session = sessions.on_plugin(model, cache_dir=str(tmp_path / str(static)), **options)
        loading = compiled()
        assert_within(run(session, inputs), inputs["x"].repeat(2, 2).repeat(2, 3), 0)
        return loading, compiled()

    assert kernels(static=False) == ([], ["plain_upscale"])
    loading, tuned = kernels(static=False, compile="tuned")
    assert (loading, len(tuned)) == ([], 1)
    assert kernels(static=True) == (tuned, [])


def test_nothing_is_printed(capfd, rng, tmp_path):
    session = sessions.on_plugin(upscale((1, 2, 9, 9), static=False), cache_dir=str(tmp_path / "c"))
    assert run(session, {"x": noise(rng, (1, 2, 9, 9))}).shape == (1, 2, 18, 18)
    assert capfd.readouterr() == ("", "")
