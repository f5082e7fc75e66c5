"""Models for the tests and the benchmark. Their batch, height and width are dynamic."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]
INPUT_ORDER = {
    "Resize": ("x", "roi", "scales", "sizes"),
    "Upsample": ("x", "scales"),
    "GridSample": ("x", "grid"),
    "AffineGrid": ("theta", "size"),
    "RoiAlign": ("x", "rois", "batch_indices"),
}


class Graph:
    def __init__(self, prefix: str = "t") -> None:
        self.prefix = prefix
        self.proto = helper.make_graph([], prefix, [], [])
        self.random = np.random.default_rng(0)

    def input(self, name: str, dtype: DTypeLike, shape: list[int | None] | None) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.proto.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def constant(self, values: Any, dtype: DTypeLike | None = None) -> str:
        name = f"{self.prefix}_constant{len(self.proto.initializer)}"
        self.proto.initializer.append(numpy_helper.from_array(np.asarray(values, dtype), name))
        return name

    def add(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"{self.prefix}{len(self.proto.node)}"
        self.proto.node.append(helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def convolve(self, x: str, channels: int, features: int) -> str:
        weights = self.random.normal(0, (9 * channels) ** -0.5, (features, channels, 3, 3))
        return self.add("Conv", x, self.constant(weights, np.float32), pads=[1] * 4)

    def finish(self, *outputs: str) -> onnx.GraphProto:
        self.proto.output.extend(map(helper.make_empty_tensor_value_info, outputs))
        return self.proto

    def model(self, *outputs: str, opset: int = 20) -> onnx.ModelProto:
        imports = [helper.make_opsetid("", opset), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(self.finish(*outputs), opset_imports=imports, ir_version=10)


def one_node(
    operator: str,
    inputs: Mapping[str, Array],
    *,
    constant: Collection[str] = (),
    static: bool = False,
    opset: int = 20,
    **attributes: Any,
) -> onnx.ModelProto:
    """Takes inputs of the types and ranks of `inputs`, and stores those named in `constant`."""
    graph = Graph()

    def declare(name: str) -> str:
        if name not in inputs:
            return ""
        value = inputs[name]
        if name in constant:
            return graph.constant(value)
        # ONNX's shape inference takes sizes of unknown length for empty ones.
        fixed = static or name == "sizes"
        return graph.input(name, value.dtype, [n if fixed else None for n in value.shape])

    legacy = operator == "Resize" and opset <= 10
    names = [declare(name) for name in INPUT_ORDER["Upsample" if legacy else operator]]
    while not names[-1]:
        names.pop()
    return graph.model(graph.add(operator, *names, **attributes), opset=opset)


def unet(width: int = 8) -> onnx.ModelProto:
    """Goes up once by constant scales, and twice to the size of the skip connection."""
    graph = Graph()
    x, channels = graph.input("x", np.float32, [None, 3, None, None]), 3
    skips = []
    for features in (width, 2 * width):
        skips.append((graph.add("Relu", graph.convolve(x, channels, features)), features))
        x = graph.add("MaxPool", skips[-1][0], kernel_shape=[2, 2], strides=[2, 2])
        channels = features
    x = graph.add("Relu", graph.convolve(x, channels, channels))
    for skip, features in reversed(skips):
        sizes = graph.add("Concat", graph.add("Shape", x, end=2), _size(graph, skip), axis=0)
        x = graph.add("Resize", x, "", "", sizes, mode="linear")
        x = graph.add("Concat", x, skip, axis=1)
        x, channels = graph.add("Relu", graph.convolve(x, channels + features, features)), features
    doubled = graph.constant([1, 1, 2, 2], np.float32)
    x = graph.add("Resize", graph.convolve(x, channels, 4), "", doubled, mode="nearest")
    return graph.model(x)


def flow_warp(width: int = 8) -> onnx.ModelProto:
    """Estimates a flow between two frames at half size, and warps the first frame by it."""
    graph = Graph()
    first, second = (graph.input(name, np.float32, [None, 3, None, None]) for name in "xy")
    halved = graph.constant([1, 1, 0.5, 0.5], np.float32)
    pair = graph.add("Concat", first, second, axis=1)
    pair = graph.add("Resize", pair, "", halved, mode="linear")
    flow = graph.convolve(graph.add("Relu", graph.convolve(pair, 6, width)), width, 2)
    flow = graph.add("Mul", flow, graph.constant(0.1, np.float32))
    flow = graph.add("Resize", flow, "", "", _size(graph, first), mode="linear", axes=[2, 3])
    theta = graph.input("theta", np.float32, [None, 2, 3])
    grid = graph.add("AffineGrid", theta, graph.add("Shape", first), align_corners=1)
    grid = graph.add("Add", grid, graph.add("Transpose", flow, perm=[0, 2, 3, 1]))
    return graph.model(graph.add("GridSample", first, grid, padding_mode="border", align_corners=1))


def _size(graph: Graph, x: str) -> str:
    return graph.add("Shape", x, start=2)
