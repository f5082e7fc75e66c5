"""Times real architectures with and without the provider, at its default options."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import onnx

import sessions

NAMES = ["mask_rcnn", "rt_detr", "segformer_b0", "yolo", "depth_anything"]
TITLES = ["model", "nodes taken", "CPU provider, ms", "with the plugin, ms", "speed-up"]
OPERATORS = {"Resize", "GridSample", "RoiAlign"}
LEAST_ROUNDS = 5
TOLERANCE = 1e-4  # of the largest output
# Random weights breed subnormals, and one session's threads must not spin in the other's turn.
CONFIG = {"session.set_denormal_as_zero": "1", "session.force_spinning_stop": "1"}


def load(name: str) -> onnx.ModelProto:
    path = sessions.PLUGIN_BUILD / f"models/{name}.onnx"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        exporter = Path(__file__).with_name("architectures.py")
        subprocess.run([sys.executable, exporter, name, path], check=True, stdout=sys.stderr)
    return onnx.load(path)


def row(name: str, options: dict[str, str], threads: int, seconds: float) -> list[str]:
    """The two sessions take turns, so that a drift in the machine's speed falls on both."""
    model = load(name)
    pair = [
        sessions.session(model, plugin, CONFIG, threads=threads, log_level=sessions.ERRORS)
        for plugin in (None, options)
    ]
    (picture,) = pair[0].get_inputs()
    inputs = {picture.name: np.random.default_rng(0).random(picture.shape, np.float32)}
    expected, actual = (session.run(None, inputs)[0] for session in pair)
    difference = np.abs(actual - expected).max() / np.abs(expected).max()
    if not difference <= TOLERANCE:
        sys.exit(f"{name}: the providers differ by {difference} of the largest output")

    times: list[list[float]] = [[], []]
    while len(times[0]) < LEAST_ROUNDS or sum(times[0]) < seconds:
        for session, runs in zip(pair, times, strict=True):
            start = time.perf_counter()
            session.run(None, inputs)
            runs.append(time.perf_counter() - start)
    offered = sum(node.op_type in OPERATORS for node in model.graph.node)
    return [
        name,
        f"{sessions.taken(pair[1]).total()} of {offered}",
        *(f"{1000 * statistics.median(runs):.1f}" for runs in times),
        f"{statistics.median(np.divide(*times)):.2f}",
    ]
