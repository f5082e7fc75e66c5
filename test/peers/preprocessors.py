"""Models' real preprocessors, from an H, W, 3 picture to an input of 1, 3, H, W."""

import functools
import os
from collections.abc import Callable
from typing import Any

import numpy as np
import transformers
from PIL import Image
from torchvision import models

from cases import Array

# Ultralytics otherwise goes online when imported, and writes to the user's home.
os.environ.update(YOLO_OFFLINE="1", YOLO_CONFIG_DIR=os.environ["CLRESAMPLE_BUILD_DIR"])
from ultralytics.data.augment import LetterBox

DINOV2 = "facebook/dinov2-small"
# As in depth-anything/Depth-Anything-V2-Small-hf.
DEPTH_ANYTHING = {
    "size": {"height": 518, "width": 518},
    "keep_aspect_ratio": True,
    "ensure_multiple_of": 14,
    "image_mean": transformers.image_utils.IMAGENET_DEFAULT_MEAN,
    "image_std": transformers.image_utils.IMAGENET_DEFAULT_STD,
}


def processor(family: str, backend: str, **settings: Any) -> Any:
    suffix = {"pil": "Pil", "torchvision": ""}[backend]
    return getattr(transformers, f"{family}ImageProcessor{suffix}")(**settings)


@functools.cache
def model_processor(model: str, backend: str) -> Any:
    if model == "DINOv2":
        return transformers.AutoImageProcessor.from_pretrained(DINOV2, backend=backend)
    if model == "Depth Anything":
        return processor("DPT", backend, **DEPTH_ANYTHING)
    return processor(
        {"SigLIP": "Siglip", "DETR": "Detr", "Qwen2-VL": "Qwen2VL"}.get(model, model), backend
    )


def process(with_processor: Any, picture: Array) -> Array:
    result = with_processor(Image.fromarray(picture), return_tensors="pt")
    values = np.asarray(result["pixel_values"])
    if "image_grid_thw" not in result:
        return values
    # Qwen2-VL lists 2 by 2 blocks of patches, each of two like frames.
    _, rows, columns = result["image_grid_thw"][0].tolist()
    patches = values.reshape(rows // 2, columns // 2, 2, 2, 3, 2, 14, 14)[..., 0, :, :]
    return patches.transpose(4, 0, 2, 5, 1, 3, 6).reshape(1, 3, rows * 14, columns * 14)


def letterbox(picture: Array, size: tuple[int, int], stride: int = 0) -> Array:
    result = LetterBox(size, auto=stride > 0, stride=stride)(image=picture)
    return np.asarray(result).transpose(2, 0, 1)[None]


def of_model(model: str, backend: str = "pil") -> Callable[[Array], Array]:
    if model == "ImageNet":
        transform = models.ResNet18_Weights.IMAGENET1K_V1.transforms()
        return lambda picture: np.asarray(transform(Image.fromarray(picture).convert("RGB")))[None]
    if model == "YOLO":
        return lambda picture: letterbox(picture, (640, 640)) / np.float32(255)
    return functools.partial(process, model_processor(model, backend))
