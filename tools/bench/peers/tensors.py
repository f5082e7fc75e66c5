"""The data of a workload, made on the device as tools/bench/inputs.cpp makes it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from frames import as_frames
from workload import Workload, require

DTYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "u8": torch.uint8,
    "i8": torch.int8,
    "i32": torch.int32,
}


@dataclass(frozen=True)
class Case:
    workload: Workload
    source: Tensor
    coordinates: Tensor  # float32: a grid, a flow field, matrices or boxes; empty for a resize


@dataclass(frozen=True)
class Contender:
    """One way for a peer to run a case."""

    launch: Callable[[], object]
    finish: Callable[[], object]
    run: Callable[[], Tensor]  # launches, and returns the result as N, C, ...


# By name. Each is set up only when its turn comes.
Variants = dict[str, Callable[[], Contender]]


def synchronize(tensor: Tensor) -> None:
    if tensor.is_cuda:
        torch.cuda.synchronize()


def in_layout(tensor: Tensor, layout: str) -> Tensor:
    """Peers have no packed layouts or images, and get those as NCHW."""
    if layout == "nhwc":
        return tensor.movedim(1, -1).contiguous().movedim(-1, 1)
    return tensor.contiguous()


def pixels_per_unit(workload: Workload, device: torch.device) -> Tensor:
    """The source pixels in one unit of a grid, x first."""
    lengths = torch.tensor(workload.input[:1:-1], device=device)
    return (lengths - int(workload.corners)).clamp(min=1) / 2


def to_pixels(grid: Tensor, workload: Workload) -> Tensor:
    return (grid + 1) * pixels_per_unit(workload, grid.device) - (0 if workload.corners else 0.5)


def pixel_positions(workload: Workload, device: torch.device) -> Tensor:
    axes = [torch.arange(length, device=device) for length in workload.output]
    return torch.stack(torch.meshgrid(*axes, indexing="ij")[::-1], dim=-1).float()


def rotations(workload: Workload, device: torch.device) -> Tensor:
    cosine, sine = math.cos(math.radians(10)), math.sin(math.radians(10))
    matrix = torch.eye(len(workload.output), len(workload.output) + 1, device=device)
    matrix[:2, :2] = torch.tensor([[cosine, -sine], [sine, cosine]])
    return matrix.repeat(workload.input[0], 1, 1)


def make_grid(workload: Workload, device: torch.device) -> Tensor:
    batch, dimensions = workload.input[0], len(workload.output)
    if "random" in workload.options:
        return torch.rand(batch, *workload.output, dimensions, device=device) * 2 - 1
    if "window" in workload.options:
        centres = torch.rand(batch, *[1] * dimensions, dimensions, device=device) * 2 - 1
        middle = (torch.tensor(workload.output[::-1], device=device) - 1) / 2
        offsets = pixel_positions(workload, device) - middle
        return centres + offsets / pixels_per_unit(workload, device)
    size = [batch, 1, *workload.output]
    return functional.affine_grid(rotations(workload, device), size, workload.corners)


def from_pixels(height: int, width: int) -> Tensor:
    """The 3 by 3 matrix to a grid's -1 to 1."""
    rows = [[2 / width, 0, 1 / width - 1], [0, 2 / height, 1 / height - 1], [0, 0, 1]]
    return torch.tensor(rows, dtype=torch.float64)


def perspectives(workload: Workload) -> Tensor:
    turn = rotations(workload, torch.device("cpu"))[0]
    tilted = torch.cat([turn, torch.tensor([[0, 0.1, 1]])]).double()
    matrix = from_pixels(*workload.input[2:]).inverse() @ tilted @ from_pixels(*workload.output)
    return matrix.repeat(workload.input[0], 1, 1)


def regions(workload: Workload) -> Tensor:
    """Boxes, or the matrices of rotated ones."""
    numbers = torch.arange(workload.regions, dtype=torch.float64)
    spread = {prime: ((numbers + 1) * math.sqrt(prime)).frac() for prime in (2, 3, 5, 7, 11)}
    longest = min(workload.input[2:]) / (2 if workload.op == "crops" else 4)
    width, height = longest * (1 + 7 * spread[2]) / 8, longest * (1 + 7 * spread[3]) / 8
    left, top = (workload.input[3] - width) * spread[5], (workload.input[2] - height) * spread[7]
    if workload.op == "roi-align":
        return torch.stack([numbers % workload.input[0], left, top, left + width, top + height], 1)
    cosine, sine = (2 * math.pi * spread[11]).cos(), (2 * math.pi * spread[11]).sin()
    to_x = cosine * width / 2, -sine * height / 2, left + (width - 1) / 2
    to_y = sine * width / 2, cosine * height / 2, top + (height - 1) / 2
    return torch.stack([*to_x, *to_y], 1).view(-1, 2, 3) @ from_pixels(*workload.output)


def make_coordinates(workload: Workload, device: torch.device) -> Tensor:
    if workload.regions or workload.op == "perspective":
        return (regions if workload.regions else perspectives)(workload).float().to(device)
    if workload.op == "resize":
        return torch.empty(workload.input[0], 0, device=device)
    if workload.op == "affine":
        return rotations(workload, device)
    grid = make_grid(workload, device)
    if workload.op == "flow":
        return to_pixels(grid, workload) - pixel_positions(workload, device)
    return grid


def noise(workload: Workload, device: torch.device) -> Tensor:
    return torch.rand(workload.input, device=device)


def waves(workload: Workload, device: torch.device) -> Tensor:
    """A slow wave for each plane, in which a shift by part of a pixel changes little."""
    spatial = workload.input[2:]
    phase = torch.rand(*workload.input[:2], *[1] * len(spatial), device=device) * 2 * math.pi
    for axis, length in enumerate(reversed(spatial)):
        phase = phase + torch.linspace(0, 2, length, device=device).view(-1, *[1] * axis)
    return 0.5 + 0.4 * phase.sin()


def make_case(
    workload: Workload, device: torch.device, values: Callable[[Workload, torch.device], Tensor]
) -> Case:
    require(workload.dtype in DTYPES and workload.output_dtype in DTYPES, "this type")
    torch.manual_seed(0)
    source = (values(workload, device) * workload.span).to(DTYPES[workload.dtype])
    source = as_frames(source, workload) if workload.frame else in_layout(source, workload.layout)
    return Case(workload, source, make_coordinates(workload, device))
