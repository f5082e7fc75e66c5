"""The real frameworks on NumPy arrays, which are N, C, [D,] H, W."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import _tools as mnn_converter  # MNN.tools wraps this, but runs pip and goes online when imported.
import cv2
import flatbuffers
import MNN
import numpy as np
import onnx
import onnxruntime
import torch
from ai_edge_litert import interpreter as litert
from ai_edge_litert import schema_py_generated as schema
from PIL import Image

from cases import Array

torch.set_num_threads(1)
cv2.setNumThreads(1)
cv2.ipp.setUseIPP(False)
onnxruntime.disable_telemetry_events()

OPENCV_MODES = {
    "nearest": cv2.INTER_NEAREST,
    "nearest-exact": cv2.INTER_NEAREST_EXACT,
    "linear": cv2.INTER_LINEAR,
    "cubic": cv2.INTER_CUBIC,
    "lanczos": cv2.INTER_LANCZOS4,
    "area": cv2.INTER_AREA,
}
PILLOW_MODES = {
    "nearest": Image.Resampling.NEAREST,
    "linear": Image.Resampling.BILINEAR,
    "cubic": Image.Resampling.BICUBIC,
    "lanczos": Image.Resampling.LANCZOS,
    "box": Image.Resampling.BOX,
}


def on_picture(function: Callable[[Array], Any], source: Array) -> Array:
    """Calls a function that takes H, W[, C] on a batch of one."""
    picture = source[0, 0] if source.shape[1] == 1 else source[0].transpose(1, 2, 0)
    result = np.asarray(function(np.ascontiguousarray(picture)))
    return result.reshape(*result.shape[:2], -1).transpose(2, 0, 1)[None]


def opencv_resize(source: Array, mode: str, size: Sequence[int] = (), **scales: float) -> Array:
    wanted = tuple(size[::-1]) or None
    flag = OPENCV_MODES[mode]
    return on_picture(lambda p: cv2.resize(p, wanted, interpolation=flag, **scales), source)


def pillow_resize(source: Array, mode: str, size: Sequence[int]) -> Array:
    wanted = size[1], size[0]
    return on_picture(lambda p: Image.fromarray(p).resize(wanted, PILLOW_MODES[mode]), source)


def torch_resize(source: Array, mode: str, **options: Any) -> Array:
    if mode in ("linear", "cubic"):
        mode = ("", "bi", "tri")[source.ndim - 3] + mode
    result = torch.nn.functional.interpolate(torch.from_numpy(source), mode=mode, **options)
    return np.asarray(result)


def torch_sample(source: Array, grid: Array, mode: str, padding: str, corners: bool) -> Array:
    tensors = torch.from_numpy(source), torch.from_numpy(grid)
    mode = mode if mode == "nearest" else "bi" + mode
    return np.asarray(torch.nn.functional.grid_sample(*tensors, mode, padding, corners))


def torch_affine_grid(matrices: Array, size: Sequence[int], corners: bool) -> Array:
    shape = [len(matrices), 1, *size]
    return np.asarray(torch.nn.functional.affine_grid(torch.from_numpy(matrices), shape, corners))


def onnx_model(
    operator: str, inputs: dict[str, Array], attributes: dict[str, Any], opset: int = 20
) -> onnx.ModelProto:
    """One node, for inputs like `inputs`. The first, x, may have any shape."""
    helper = onnx.helper
    names = list(inputs)
    if operator == "Resize":
        names = [name if name in inputs else "" for name in ("x", "roi", "scales", "sizes")]
    types = {name: helper.np_dtype_to_tensor_dtype(array.dtype) for name, array in inputs.items()}
    shapes = {n: [None] * a.ndim if n == "x" else a.shape for n, a in inputs.items()}
    graph = helper.make_graph(
        [helper.make_node(operator, names, ["y"], **attributes)],
        operator,
        [helper.make_tensor_value_info(name, types[name], shapes[name]) for name in inputs],
        [helper.make_tensor_value_info("y", types["x"], None)],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=9)


def onnxruntime_session(model: onnx.ModelProto) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )


def onnxruntime_run(operator: str, attributes: dict[str, Any], **inputs: Array) -> Array:
    session = onnxruntime_session(onnx_model(operator, inputs, attributes))
    return np.asarray(session.run(None, inputs)[0])


def mnn_run(operator: str, attributes: dict[str, Any], **inputs: Array) -> Array:
    """Converts an ONNX node as MNN's users do, with its sizes or scales as constants."""
    model = onnx_model(operator, inputs, attributes, opset=16)
    for name in inputs.keys() & {"sizes", "scales"}:
        model.graph.initializer.append(onnx.numpy_helper.from_array(inputs.pop(name), name))
        model.graph.input.pop()
    with tempfile.TemporaryDirectory() as folder:
        given, converted = str(Path(folder, "node.onnx")), str(Path(folder, "node.mnn"))
        onnx.save(model, given)
        mnn_converter.mnnconvert(["", "-f", "ONNX", "--modelFile", given, "--MNNModel", converted])
        module = MNN.nn.load_module_from_file(converted, list(inputs), ["y"])
    variables = [MNN.expr.const(a, list(a.shape), MNN.expr.NCHW) for a in inputs.values()]
    result = MNN.expr.convert(module.forward(variables)[0], MNN.expr.NCHW)
    return np.array(result.read())


def litert_model(source: Array, size: Sequence[int], linear: bool, **flags: bool) -> bytes:
    """One resize operator on N, H, W, C."""
    name = "ResizeBilinear" if linear else "ResizeNearestNeighbor"
    codes = schema.BuiltinOperator
    code = codes.RESIZE_BILINEAR if linear else codes.RESIZE_NEAREST_NEIGHBOR
    kind = getattr(schema.TensorType, source.dtype.name.upper())
    operator = schema.OperatorT(
        inputs=[0, 1],
        outputs=[2],
        builtinOptionsType=getattr(schema.BuiltinOptions, name + "Options"),
        builtinOptions=getattr(schema, name + "OptionsT")(**flags),
    )
    tensors = [
        schema.TensorT(shape=list(source.shape), type=kind),
        schema.TensorT(shape=[2], type=schema.TensorType.INT32, buffer=1),
        schema.TensorT(shape=[len(source), *size, source.shape[3]], type=kind),
    ]
    model = schema.ModelT(
        version=3,
        operatorCodes=[schema.OperatorCodeT(deprecatedBuiltinCode=code, builtinCode=code)],
        subgraphs=[schema.SubGraphT(tensors, [0], [2], [operator])],
        buffers=[schema.BufferT(), schema.BufferT(np.array(size, np.int32).view(np.uint8))],
    )
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def litert_resize(source: Array, size: Sequence[int], linear: bool, **flags: bool) -> Array:
    pictures = np.ascontiguousarray(source.transpose(0, 2, 3, 1))
    interpreter = litert.Interpreter(
        model_content=litert_model(pictures, size, linear, **flags),
        experimental_op_resolver_type=litert.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
    )
    interpreter.allocate_tensors()
    interpreter.set_tensor(0, pictures)
    interpreter.invoke()
    return np.asarray(interpreter.get_tensor(2)).transpose(0, 3, 1, 2)
