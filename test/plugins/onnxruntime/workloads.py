"""The benchmark's workloads as ONNX models, with their inputs."""

import csv
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx

import models
from models import Array

TABLE = Path(__file__).parents[3] / "tools/bench/workloads.tsv"
DTYPES = {"f32": np.float32, "f16": np.float16, "u8": np.uint8}
Row = dict[str, str]
random = np.random.default_rng(0)


class Workload(NamedTuple):
    model: onnx.ModelProto
    inputs: dict[str, Array]
    tolerance: float


def lengths(text: str) -> list[int]:
    return [int(word) for word in text.split(",")]


def noise(shape: list[int], dtype: str) -> Array:
    values = random.random(shape, np.float32)
    return (values * 256 if dtype == "u8" else values).astype(DTYPES[dtype])


def tolerance(row: Row) -> float:
    """As in the tests: a coordinate is good to 4 ulp, and the result to its last place."""
    coordinate = 4 * 2.0**-23 * max(lengths(row["input"])[2:]) if row["op"] == "grid" else 0
    return {"f32": 2e-5, "f16": 2.0**-11, "u8": 1}[row["dtype"]] + coordinate


def resize(row: Row) -> Workload:
    shape, options = lengths(row["input"]), row["options"].split(",")
    sizes = shape[:2] + lengths(row["output"])
    if row["layout"] == "nhwc":
        shape, sizes = ([n, *rest, c] for n, c, *rest in (shape, sizes))
    legacy = row["mode"] == "nearest"
    transform = (
        "align_corners" if "corners" in options else "asymmetric" if legacy else "half_pixel"
    )
    x = noise(shape, row["dtype"])
    model = models.one_node(
        "Resize",
        {"x": x, "sizes": np.array(sizes)},
        constant=["sizes"],
        static=True,
        mode=row["mode"],
        coordinate_transformation_mode=transform,
        nearest_mode="floor",
        antialias=int("antialias" in options or row["like"] == "pillow"),
        cubic_coeff_a=-0.5 if row["like"] == "pillow" else -0.75,
    )
    return Workload(model, {"x": x}, tolerance(row))


def grid(shape: list[int], size: list[int], options: list[str]) -> Array:
    """Random points, a window around one, or a rotation by 10 degrees, as in tools/bench."""
    whole = (shape[0], *size, len(size))
    if "random" in options:
        return random.uniform(-1, 1, whole)
    axes = np.meshgrid(*(np.linspace(-1, 1, n, dtype=np.float32) for n in size), indexing="ij")
    even = np.stack(axes[::-1], -1)
    if "window" in options:
        centres = random.uniform(-1, 1, (shape[0], *[1] * len(size), len(size)))
        return centres + even * (np.array(size[::-1]) - 1) / (np.array(shape[:1:-1]) - 1)
    cosine, sine = math.cos(math.radians(10)), math.sin(math.radians(10))
    turn = np.eye(len(size), dtype=np.float32)
    turn[:2, :2] = [[cosine, sine], [-sine, cosine]]
    return np.broadcast_to(even @ turn, whole)


def grid_sample(row: Row) -> Workload:
    shape, options = lengths(row["input"]), row["options"].split(",")
    points = np.ascontiguousarray(grid(shape, lengths(row["output"]), options), np.float32)
    inputs = {"x": noise(shape, row["dtype"]), "grid": points}
    padding = next((word for word in ("border", "reflection") if word in options), "zeros")
    model = models.one_node(
        "GridSample",
        inputs,
        static=True,
        mode=row["mode"],
        padding_mode=padding,
        align_corners=int("corners" in options),
    )
    return Workload(model, inputs, tolerance(row))


def single_nodes() -> dict[str, Callable[[], Workload]]:
    """ONNX has no images, and its GridSample has no channels-last form."""
    makers = {("resize", "nchw"): resize, ("resize", "nhwc"): resize, ("grid", "nchw"): grid_sample}
    with TABLE.open() as table:
        return {
            row["name"]: partial(makers[row["op"], row["layout"]], row)
            for row in csv.DictReader(table, delimiter="\t")
            if (row["op"], row["layout"]) in makers and row["group"] != "extra"
        }
