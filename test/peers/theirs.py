"""The real frameworks on NumPy arrays, which are N, C, [D,] H, W."""

from collections.abc import Callable, Sequence
from typing import Any

import cv2
import numpy as np
import onnx
import onnxruntime
import torch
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
    "linear-exact": cv2.INTER_LINEAR_EXACT,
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
    "hamming": Image.Resampling.HAMMING,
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


def pillow_resize(source: Array, mode: str, size: Sequence[int], box: Any = None) -> Array:
    wanted = size[1], size[0]
    return on_picture(lambda p: Image.fromarray(p).resize(wanted, PILLOW_MODES[mode], box), source)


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
