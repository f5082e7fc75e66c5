"""Which release of each framework is installed: the one that a preset was made for, or a later."""

import cv2
import onnxruntime
import PIL
import torch


def since(version: str, *first: int) -> bool:
    return tuple(map(int, version.split(".")[: len(first)])) >= first


OPENCV = "opencv5" if since(cv2.__version__, 5) else "opencv"
PILLOW = "pillow13" if since(PIL.__version__, 13) else "pillow"
TORCH_HAS_LANCZOS = "lanczos" in (torch.nn.functional.interpolate.__doc__ or "")
ONNXRUNTIME_WIDENS_TIES = since(onnxruntime.__version__, 1, 25)
