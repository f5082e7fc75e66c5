"""A tensor as the stack of pictures that an image library sees."""

import torch
from torch import Tensor

from tensors import Case, to_pixels
from torch_peer import CLIP_DEVIATION, CLIP_MEAN
from workload import Workload, require

# With a call for each picture, more of them would measure nothing but Python.
MOST_CALLS = 4096


def require_picture_operation(workload: Workload) -> None:
    require(len(workload.output) == 2, "tensors that are not 2-D")
    require(not workload.quarter_turns and not workload.argmax, "turns and argmax in the same call")
    require(workload.layout != "nhwc" or workload.input[1] <= 4, "more than 4 channels")
    unchanged = (workload.output_dtype, workload.output_layout) == (workload.dtype, workload.layout)
    require(unchanged and not workload.normalize, "conversion in the same call")
    require(workload.op in ("resize", "grid") or workload.in_pixels, "this warp")
    require(not workload.in_pixels or workload.layout == "nhwc", "warps of planes in one call")
    require(workload.op == "grid" or not workload.corners, "align-corners")


def require_frame_operation(workload: Workload) -> None:
    plain = workload.op == "resize" and not (workload.corners or workload.antialias)
    require(plain and workload.mode == "linear" and not workload.argmax, "this work on a frame")
    require(workload.normalize and not workload.quarter_turns, "this work on a frame")


def normalized(pictures: Tensor) -> Tensor:
    """From bytes of N, H, W, 3."""
    return (
        (pictures / 255 - pictures.new_tensor(CLIP_MEAN, dtype=torch.float32))
        / pictures.new_tensor(CLIP_DEVIATION, dtype=torch.float32)
    ).movedim(-1, 1)


class Pictures:
    """`source` and `destination` are dense, and indexed by picture, row, column and channel."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._interleaved = case.workload.layout == "nhwc"
        if self._interleaved:
            self.source: Tensor = case.source.movedim(1, -1)
        else:
            self.source = case.source.flatten(0, 1).unsqueeze(-1)
        count, _, _, channels = self.source.shape
        count = case.workload.regions or count
        self.destination: Tensor = self.source.new_zeros(count, *case.workload.output, channels)

    def as_tensor(self, destination: Tensor) -> Tensor:
        if self._interleaved:
            return destination.view_as(self.destination).movedim(-1, 1)
        return destination.view(*self._case.workload.input[:2], *self._case.workload.output)

    def maps(self) -> Tensor:
        """The grid in pixels, indexed by batch item, component, row and column."""
        require(len(self.source) <= MOST_CALLS, "a batched remap")
        return to_pixels(self._case.coordinates, self._case.workload).movedim(-1, 1).contiguous()

    def warps(self) -> list[tuple[int, Tensor]]:
        """For each picture of the destination, its source's number and its matrix."""
        matrices = self._case.coordinates.double().cpu()
        return [(k % len(self.source), matrix) for k, matrix in enumerate(matrices)]

    def item_of(self, picture: int) -> int:
        return picture * self._case.workload.input[0] // len(self.source)
