"""NV12 frames, as tensors of N, 1.5 H, W."""

import torch
from torch import Tensor

from workload import Workload, require


def as_frames(planes: Tensor, workload: Workload) -> Tensor:
    """The colours are pale, so that a peer with another matrix comes close."""
    require(workload.frame == "nv12", workload.frame)
    require(planes.shape[2] % 2 == planes.shape[3] % 2 == 0, "frames of odd sizes")
    chroma = planes[:, 1:, ::2, ::2] // 4 + 96
    return torch.cat([planes[:, 0], chroma.movedim(1, -1).flatten(2)], 1)


def luma_and_chroma(frames: Tensor) -> tuple[Tensor, Tensor]:
    height = frames.shape[1] * 2 // 3
    return frames[:, :height], frames[:, height:]


def to_rgb(frames: Tensor) -> Tensor:
    """BT.601 in limited range, of float frames."""
    luma, chroma = luma_and_chroma(frames)
    pairs = (chroma - 128).unflatten(2, (-1, 2)).repeat_interleave(2, 1).repeat_interleave(2, 2)
    y, u, v = (luma - 16) * (255 / 219), pairs[..., 0], pairs[..., 1]
    colours = y + 1.596027 * v, y - 0.391762 * u - 0.812968 * v, y + 2.017232 * u
    return torch.stack(colours, 1).clamp(0, 255)
