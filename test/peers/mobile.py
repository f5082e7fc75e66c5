"""MNN and LiteRT on NumPy arrays, which are N, C, [D,] H, W."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import _tools as mnn_converter  # MNN.tools wraps this, but runs pip and goes online when imported.
import flatbuffers
import MNN
import numpy as np
import onnx
from ai_edge_litert import interpreter as litert
from ai_edge_litert import schema_py_generated as schema

from cases import Array
from theirs import onnx_model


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
