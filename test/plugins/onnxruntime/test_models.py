"""Whole models, shared between the plugin and the CPU provider."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

import models
import sessions
from comparing import FLOAT_TOLERANCE, assert_within, floats, noise, run

SHAPES = [(1, 3, 32, 32), (2, 3, 27, 41), (1, 3, 32, 32)]


def test_unet(rng):
    mixed, cpu = sessions.on_both(models.unet()), sessions.on_cpu(models.unet())
    assert sessions.taken(mixed) == {"Resize": 3}
    for shape in SHAPES:
        inputs = {"x": noise(rng, shape)}
        expected = run(cpu, inputs)
        assert expected.std() > 0.01
        assert_within(run(mixed, inputs), expected, FLOAT_TOLERANCE)


def test_flow_warp(rng):
    mixed, cpu = sessions.on_both(models.flow_warp()), sessions.on_cpu(models.flow_warp())
    assert sessions.taken(mixed) == {"Resize": 2, "AffineGrid": 1, "GridSample": 1}
    for shape in SHAPES:
        theta = np.eye(2, 3, dtype=np.float32) + noise(rng, (shape[0], 2, 3)) / 10
        inputs = {"x": noise(rng, shape), "y": noise(rng, shape), "theta": theta}
        assert_within(run(mixed, inputs), run(cpu, inputs), FLOAT_TOLERANCE)


def test_nodes_in_the_branches_of_an_if(rng):
    def branch(mode):
        inner = models.Graph(mode)
        return inner.finish(inner.add("Resize", x, "", scales, mode=mode))

    graph = models.Graph()
    x, scales = graph.input("x", np.float32, [1, 2, 9, 9]), graph.constant(floats(1, 1, 1.5, 1.5))
    branches = {"then_branch": branch("linear"), "else_branch": branch("nearest")}
    model = graph.model(graph.add("If", graph.input("smooth", bool, []), **branches))
    mixed, cpu = sessions.on_both(model), sessions.on_cpu(model)
    assert sessions.taken(mixed) == {"Resize": 2}
    for smooth in (True, False):
        inputs = {"x": noise(rng, (1, 2, 9, 9)), "smooth": np.array(smooth)}
        assert_within(run(mixed, inputs), run(cpu, inputs), FLOAT_TOLERANCE)


def test_concurrent_runs_of_one_session(rng):
    mixed, cpu = sessions.on_both(models.unet()), sessions.on_cpu(models.unet())
    cases = [{"x": noise(rng, (1, 3, *rng.integers(24, 33, 2)))} for _ in range(100)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda inputs: run(mixed, inputs), cases))
    for inputs, actual in zip(cases, results, strict=True):
        assert_within(actual, run(cpu, inputs), FLOAT_TOLERANCE)
