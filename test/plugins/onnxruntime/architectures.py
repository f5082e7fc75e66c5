"""Exports real architectures to ONNX, with random weights. Usage: architectures.py NAME FILE"""

import os
import sys
import warnings
from collections.abc import Callable
from typing import Any

import torch
import torchvision
import transformers

Forward = Callable[[torch.Tensor], Any]
Built = tuple[torch.nn.Module, Forward, tuple[int, int]]


def mask_rcnn() -> Built:
    # With no threshold it always finds its 10 objects.
    model = torchvision.models.detection.maskrcnn_resnet50_fpn(
        weights=None, weights_backbone=None, box_score_thresh=0.0, box_detections_per_img=10
    )
    return model, lambda x: model([x[0]])[0]["masks"], (800, 800)


def rt_detr() -> Built:
    model = transformers.RTDetrForObjectDetection(transformers.RTDetrConfig())
    return model, lambda x: model(x).pred_boxes, (640, 640)


def segformer_b0() -> Built:
    """With its logits at the picture's size."""
    config = transformers.SegformerConfig(num_labels=150)
    model = transformers.SegformerForSemanticSegmentation(config)

    def forward(x: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.interpolate(model(x).logits, (512, 512), mode="bilinear")

    return model, forward, (512, 512)


def yolo() -> Built:
    # Ultralytics otherwise goes online when imported, and writes to the user's home.
    os.environ.update(YOLO_OFFLINE="1", YOLO_CONFIG_DIR=os.environ["CLRESAMPLE_BUILD_DIR"])
    from ultralytics.nn.tasks import DetectionModel

    model = DetectionModel("yolov8n.yaml", verbose=False)
    return model, lambda x: model(x)[0], (640, 640)


def depth_anything() -> Built:
    model = transformers.DepthAnythingForDepthEstimation(transformers.DepthAnythingConfig())
    return model, lambda x: model(x).predicted_depth, (518, 518)


def export(name: str, path: str) -> None:
    torch.manual_seed(0)
    model, forward, size = globals()[name]()
    whole = torch.nn.Sequential(model).eval()
    whole.forward = forward
    picture = torch.rand(1, 3, *size)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(whole, (picture,), path, opset_version=17, dynamo=False)


if __name__ == "__main__":
    export(*sys.argv[1:])
