"""OpenCV: its CPU code on a CPU, and its OpenCL code on a GPU."""

from typing import Any

import cv2
import torch
from torch import Tensor

from pictures import Pictures, require_frame_operation, require_picture_operation
from tensors import Case, Contender, Variants
from torch_peer import CLIP_DEVIATION, CLIP_MEAN
from workload import Workload, require

INTERPOLATIONS = {
    "nearest": cv2.INTER_NEAREST,
    "nearest-exact": cv2.INTER_NEAREST_EXACT,
    "linear": cv2.INTER_LINEAR,
    "cubic": cv2.INTER_CUBIC,
    "area": cv2.INTER_AREA,
    "lanczos": cv2.INTER_LANCZOS4,
}


def use_device_of(case: Case) -> None:
    cv2.setNumThreads(torch.get_num_threads())
    cv2.ocl.setUseOpenCL(case.source.is_cuda)
    if case.source.is_cuda:
        name = cv2.ocl.Device.getDefault().name() if cv2.ocl.useOpenCL() else "no OpenCL device"
        if name != torch.cuda.get_device_name():
            raise RuntimeError(f"OpenCV would run on {name}, not {torch.cuda.get_device_name()}")


def to_matrix(tensor: Tensor) -> Any:
    return cv2.UMat(tensor.cpu().numpy()) if tensor.is_cuda else tensor.numpy()


def from_matrix(matrix: Any) -> Tensor:
    return torch.from_numpy(matrix.get() if isinstance(matrix, cv2.UMat) else matrix)


def contender(pictures: Pictures, calls: list[Any], destinations: list[Any]) -> Contender:
    def launch() -> None:
        for function, *arguments in calls:
            function(*arguments)

    def run() -> Tensor:
        launch()
        return pictures.as_tensor(torch.cat([from_matrix(matrix) for matrix in destinations]))

    return Contender(launch, cv2.ocl.finish if pictures.source.is_cuda else lambda: None, run)


def tall_resize(case: Case) -> Contender:
    """One call on all pictures stacked, which blends the rows where two of them meet."""
    pictures = Pictures(case)
    tall = pictures.destination.flatten(0, 1)
    source, destination = to_matrix(pictures.source.flatten(0, 1)), to_matrix(tall)
    size, interpolation = (tall.shape[1], tall.shape[0]), INTERPOLATIONS[case.workload.mode]
    call = (cv2.resize, source, size, destination, 0, 0, interpolation)
    return contender(pictures, [call], [destination])


def border_of(workload: Workload) -> int:
    reflect = cv2.BORDER_REFLECT_101 if workload.corners else cv2.BORDER_REFLECT
    borders = {"zeros": cv2.BORDER_CONSTANT, "border": cv2.BORDER_REPLICATE, "reflection": reflect}
    return int(borders.get(workload.padding, cv2.BORDER_WRAP))


def remap_each(case: Case) -> Contender:
    pictures = Pictures(case)
    maps = [(to_matrix(x), to_matrix(y)) for x, y in pictures.maps()]
    destinations = [to_matrix(picture) for picture in pictures.destination]
    interpolation, border = INTERPOLATIONS[case.workload.mode], border_of(case.workload)
    calls = [
        (cv2.remap, to_matrix(source), *maps[pictures.item_of(i)], interpolation, to, border)
        for i, (source, to) in enumerate(zip(pictures.source, destinations, strict=True))
    ]
    return contender(pictures, calls, destinations)


def warp_each(case: Case) -> Contender:
    pictures, workload = Pictures(case), case.workload
    warp = cv2.warpPerspective if workload.op == "perspective" else cv2.warpAffine
    sources = [to_matrix(picture) for picture in pictures.source]
    destinations = [to_matrix(picture) for picture in pictures.destination]
    flags, size = INTERPOLATIONS[workload.mode] | cv2.WARP_INVERSE_MAP, workload.output[::-1]
    calls = [
        (warp, sources[source], matrix.numpy(), size, to, flags, border_of(workload))
        for (source, matrix), to in zip(pictures.warps(), destinations, strict=True)
    ]
    return contender(pictures, calls, destinations)


def convert_each(case: Case) -> Contender:
    """It is left with interleaved float32, which spares it a pass."""
    height, width = case.workload.output
    rgb = torch.empty(*case.workload.input[2:], 3, dtype=torch.uint8).numpy()
    small = torch.empty(height, width, 3, dtype=torch.uint8).numpy()
    results = torch.empty(len(case.source), height, width, 3)
    scales = torch.diag(1 / (255 * torch.tensor(CLIP_DEVIATION)))
    shifts = -torch.tensor(CLIP_MEAN) / torch.tensor(CLIP_DEVIATION)
    matrix = torch.cat([scales, shifts[:, None]], 1).numpy()

    def launch() -> None:
        for frame, result in zip(case.source.numpy(), results.numpy(), strict=True):
            cv2.cvtColor(frame, cv2.COLOR_YUV2RGB_NV12, rgb)
            cv2.resize(rgb, (width, height), small)
            result[:] = small
            cv2.transform(result, matrix, result)

    def run() -> Tensor:
        launch()
        return results.movedim(-1, 1)

    return Contender(launch, lambda: None, run)


def variants(case: Case) -> Variants:
    workload = case.workload
    if workload.frame:
        require_frame_operation(workload)
        require(not case.source.is_cuda, "a batch of frames")
        use_device_of(case)
        return {"cvtColor, resize and transform": lambda: convert_each(case)}
    require_picture_operation(workload)
    require(workload.dtype in ("f32", "u8"), workload.dtype)
    require(not workload.antialias, "antialiased filters")
    modes = ("nearest", "linear", "area") if case.source.is_cuda else INTERPOLATIONS
    require(workload.mode in modes, workload.mode)
    use_device_of(case)
    if workload.op == "resize":
        return {"resize of one tall picture": lambda: tall_resize(case)}
    if workload.in_pixels:
        return {"warp of each picture": lambda: warp_each(case)}
    return {"remap of each picture": lambda: remap_each(case)}
