"""RoIAlign against torchvision and ONNX Runtime, and perspective against OpenCV."""

import cv2
import numpy as np
import pytest
import torch

import ours
import theirs
from cases import FLOAT_TOLERANCE, assert_within, lengths, noise
from releases import OPENCV

RATIOS = pytest.mark.parametrize("ratio", [0, 1, 2, 3])
ALIGNED = pytest.mark.parametrize("aligned", [False, True])


def box_cases(rng, ratio, aligned):
    """Boxes that overhang, half of them on whole pixels, where samples meet the source's rim."""
    for scale in [1, 0.25, 0.0625, 0.3] * 3:
        source = noise(rng, (2, 5, *lengths(rng, 2, 90))) - np.float32(0.5)
        corners = np.sort(rng.uniform(-0.3, 1.3, (40, 2, 2)), 1) * source.shape[:1:-1]
        corners[::2] = corners[::2].round()
        boxes = np.column_stack([rng.integers(0, 2, 40), corners.reshape(-1, 4) / scale])
        height, width = lengths(rng, 2, 20)
        attributes = {
            "spatial_scale": float(scale),
            "sampling_ratio": ratio,
            "coordinate_transformation_mode": "half_pixel" if aligned else "output_half_pixel",
            "output_height": height,
            "output_width": width,
        }
        yield attributes, source, boxes.astype(np.float32)


@RATIOS
@ALIGNED
def test_torchvision_roi_align(rng, ratio, aligned):
    torchvision = pytest.importorskip("torchvision")
    for attributes, source, boxes in box_cases(rng, ratio, aligned):
        size = attributes["output_height"], attributes["output_width"]
        settings = size, attributes["spatial_scale"], ratio, aligned
        expected = torchvision.ops.roi_align(*map(torch.from_numpy, (source, boxes)), *settings)
        actual = ours.roi_align("torch", attributes, source, boxes)
        assert_within(actual, expected.numpy(), FLOAT_TOLERANCE, attributes)


@RATIOS
@ALIGNED
@pytest.mark.parametrize("mode", ["avg", "max"])
def test_onnxruntime_roi_align(rng, mode, ratio, aligned):
    for attributes, source, boxes in box_cases(rng, ratio, aligned):
        attributes["mode"] = mode
        inputs = {"x": source, "rois": boxes[:, 1:].copy(), "indices": boxes[:, 0].astype(np.int64)}
        expected = theirs.onnxruntime_run("RoiAlign", attributes, **inputs)
        actual = ours.roi_align("onnxruntime", attributes, source, boxes)
        assert_within(actual, expected, FLOAT_TOLERANCE, attributes)


@pytest.mark.parametrize(
    ("mode", "padding", "border"),
    [
        ("nearest", "zeros", cv2.BORDER_CONSTANT),
        ("linear", "zeros", cv2.BORDER_CONSTANT),
        ("linear", "wrap", cv2.BORDER_WRAP),
        ("cubic", "border", cv2.BORDER_REPLICATE),
    ],
)
def test_opencv_perspective(rng, mode, padding, border):
    """OpenCV snaps coordinates to 1/32 of a pixel, so this compares where they are such already."""
    operation = ours.sample_preset(OPENCV, mode, padding, warp="perspective")
    flags = theirs.OPENCV_MODES[mode] | cv2.WARP_INVERSE_MAP
    pixels = np.stack([*np.indices((40, 50))[::-1], np.ones((40, 50))], -1)
    for _ in range(10):
        source = noise(rng, (1, 3, 30, 35))
        matrix = np.vstack([rng.integers(-12, 13, (2, 3)) / 4, [*rng.integers(1, 4, 2) / 16, -2]])
        points = pixels @ matrix.T
        on_lattice = (points[..., 2] != 0) & (
            np.fmod(32 * points[..., :2], points[..., 2:] + (points[..., 2:] == 0)) == 0
        ).all(-1)
        picture = np.ascontiguousarray(source[0].transpose(1, 2, 0))
        expected = cv2.warpPerspective(picture, matrix, (50, 40), flags=flags, borderMode=border)
        actual = ours.sample(operation, source, matrix[None].astype(np.float32), (40, 50))
        assert on_lattice.sum() > 50
        assert_within(
            actual[0].transpose(1, 2, 0)[on_lattice], expected[on_lattice], FLOAT_TOLERANCE
        )


@pytest.mark.skipif(OPENCV == "opencv", reason="OpenCV 4 snaps the coordinates")
def test_opencv5_perspective_from_corners(rng):
    operation = ours.sample_preset("opencv5", "linear", warp="perspective")
    rectangle = np.float32([[0, 0], [50, 0], [50, 40], [0, 40]])
    for _ in range(20):
        source = noise(rng, (1, 3, 40, 50))
        corners = rectangle + rng.uniform(-9, 9, (4, 2)).astype(np.float32)
        matrix = cv2.getPerspectiveTransform(rectangle, corners).astype(np.float32)
        picture = np.ascontiguousarray(source[0].transpose(1, 2, 0))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        expected = cv2.warpPerspective(picture, matrix, (50, 40), flags=flags)
        actual = ours.sample(operation, source, matrix[None], (40, 50))
        assert_within(actual[0].transpose(1, 2, 0), expected, FLOAT_TOLERANCE)
