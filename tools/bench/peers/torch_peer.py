"""PyTorch, eager and compiled. Its allocator hands each call the last one's output."""

import functools
import importlib
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from frames import to_rgb
from tensors import (
    DTYPES,
    Case,
    Contender,
    Variants,
    in_layout,
    pixel_positions,
    pixels_per_unit,
    synchronize,
)
from workload import Workload, require

Operation = Callable[[Tensor, Tensor], Tensor]

BYTES = ("u8", "i8")
UNFILTERED_MODES = ("nearest", "nearest-exact", "area")

CLIP_MEAN = (0.48145466, 0.4578275, 0.40821073)
CLIP_DEVIATION = (0.26862954, 0.26130258, 0.27577711)


def mode_name(workload: Workload) -> str:
    if workload.mode in UNFILTERED_MODES:
        return workload.mode
    require(workload.mode in ("linear", "cubic"), workload.mode)
    dimensions = len(workload.output) if workload.op == "resize" else 2
    return ("", "bi", "tri")[dimensions - 1] + workload.mode


def per_channel(values: tuple[float, ...], workload: Workload, device: torch.device) -> Tensor:
    cycled = [values[channel % len(values)] for channel in range(workload.input[1])]
    return torch.tensor(cycled, device=device).view(-1, *[1] * len(workload.output)) * workload.span


def resizer(workload: Workload, device: torch.device) -> Operation:
    size, mode, antialias = workload.output, mode_name(workload), workload.antialias
    corners = None if mode in UNFILTERED_MODES else workload.corners

    def resize(source: Tensor, _: Tensor) -> Tensor:
        return functional.interpolate(source, size, None, mode, corners, antialias=antialias)

    return resize


def box_pooler(workload: Workload) -> Operation:
    roi_align = importlib.import_module("torchvision.ops").roi_align
    settings = workload.output, 1.0, workload.sampling_ratio, True
    return lambda source, boxes: roi_align(source, boxes.to(source.dtype), *settings)


def sampler(workload: Workload, device: torch.device) -> Operation:
    mode, padding, corners = mode_name(workload), workload.padding, workload.corners
    require(not workload.antialias, "antialiased warps")
    require(padding != "wrap", "wrap padding")

    def sample(source: Tensor, grid: Tensor) -> Tensor:
        return functional.grid_sample(source, grid.to(source.dtype), mode, padding, corners)

    if workload.op == "affine":
        size = [1, *workload.output]
        return lambda source, theta: sample(
            source, functional.affine_grid(theta, [len(theta), *size], corners)
        )
    if workload.op == "flow":
        unit = 1 / pixels_per_unit(workload, device)
        still = (pixel_positions(workload, device) + (0 if corners else 0.5)) * unit - 1
        return lambda source, flow: sample(source, torch.addcmul(still, flow, unit))
    if workload.in_pixels:
        unit = 1 / pixels_per_unit(workload, device)
        pixels = functional.pad(pixel_positions(workload, device), (0, 1), value=1)

        def warp(source: Tensor, matrices: Tensor) -> Tensor:
            points = torch.einsum("hwj,nij->nhwi", pixels.to(matrices.dtype), matrices)
            points = points[..., :2] / points[..., 2:] if workload.op == "perspective" else points
            grid = (points + (0 if corners else 0.5)) * unit - 1
            return sample(source.expand(len(grid), -1, -1, -1), grid)

        return warp
    return sample


def arithmetic(workload: Workload, device: torch.device) -> Operation:
    """The workload in the type of the source that it is given."""
    if workload.op == "roi-align":
        compute = box_pooler(workload)
    else:
        compute = (resizer if workload.op == "resize" else sampler)(workload, device)
    mean = per_channel(CLIP_MEAN, workload, device)
    deviation = per_channel(CLIP_DEVIATION, workload, device)
    is_frame, turns = bool(workload.frame), workload.quarter_turns
    normalizes, takes_argmax = workload.normalize, workload.argmax

    def run(source: Tensor, coordinates: Tensor) -> Tensor:
        source = to_rgb(source) if is_frame else source
        result = compute(source.rot90(-turns, (-2, -1)) if turns else source, coordinates)
        result = (result - mean) / deviation if normalizes else result
        return result.argmax(1, keepdim=True) if takes_argmax else result

    return run


def needs_float(workload: Workload, device: torch.device) -> bool:
    on_cpu = device.type == "cpu"
    if workload.frame:
        return True
    if workload.op != "resize":
        # The CPU's half-precision grid_sample is wrong on planes of more than 32,767 pixels.
        return workload.dtype in BYTES or on_cpu
    blends_bytes = on_cpu and len(workload.output) == 2 and workload.mode != "area"
    takes_bytes = workload.dtype == "u8" and (workload.mode.startswith("nearest") or blends_bytes)
    return workload.dtype in BYTES and not takes_bytes


def operation(workload: Workload, device: torch.device) -> Operation:
    """The workload from its source's type to its destination's."""
    compute = arithmetic(workload, device)
    through_float = needs_float(workload, device)
    dtype = DTYPES[workload.output_dtype]
    new_layout = workload.output_layout if workload.output_layout != workload.layout else None

    def run(source: Tensor, coordinates: Tensor) -> Tensor:
        result = compute(source.float() if through_float else source, coordinates)
        if not dtype.is_floating_point and result.is_floating_point():
            result = result.round_().clamp_(torch.iinfo(dtype).min, torch.iinfo(dtype).max)
        return in_layout(result.to(dtype), new_layout) if new_layout else result.to(dtype)

    return run


@functools.cache
def compiled_operation(workload: Workload, device: torch.device) -> Operation:
    # Every workload is another compilation of the same function.
    torch._dynamo.config.recompile_limit = 256
    compiled: Operation = torch.compile(operation(workload, device), fullgraph=True, dynamic=False)
    return compiled


def contender(case: Case, make: Callable[[Workload, torch.device], Operation]) -> Contender:
    coordinates = case.coordinates
    if case.workload.op in ("grid", "affine") and not needs_float(
        case.workload, case.source.device
    ):
        coordinates = coordinates.to(case.source.dtype)  # torch needs it, so it is not timed
    launch = functools.partial(make(case.workload, case.source.device), case.source, coordinates)
    return Contender(launch, lambda: synchronize(case.source), launch)


def eager_variants(case: Case) -> Variants:
    return {"eager": lambda: contender(case, operation)}


def compiled_variants(case: Case) -> Variants:
    return {"inductor": lambda: contender(case, compiled_operation)}
