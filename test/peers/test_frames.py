"""Camera frames against the conversions of the real OpenCV and libyuv."""

import ctypes
import subprocess

import cv2
import numpy as np
import pytest
from PIL import Image

import c_api

TO_RGB = {
    "nv12": cv2.COLOR_YUV2RGB_NV12,
    "nv21": cv2.COLOR_YUV2RGB_NV21,
    "i420": cv2.COLOR_YUV2RGB_I420,
    "yv12": cv2.COLOR_YUV2RGB_YV12,
    "yuyv": cv2.COLOR_YUV2RGB_YUYV,
    "uyvy": cv2.COLOR_YUV2RGB_UYVY,
}
LIBYUV_CONSTANTS = {
    ("bt601", "limited"): "kYuvI601Constants",
    ("bt601", "full"): "kYuvJPEGConstants",
    ("bt709", "limited"): "kYuvH709Constants",
    ("bt709", "full"): "kYuvF709Constants",
    ("bt2020", "limited"): "kYuv2020Constants",
    ("bt2020", "full"): "kYuvV2020Constants",
}


def resized(folder, frame, options):
    frame.tofile(folder / "frame")
    command = [c_api.BUILD / "bin/clresample", "resize", folder / "frame", folder / "out.npy"]
    subprocess.run([*command, *options.split()], check=True, stdout=subprocess.DEVNULL)
    return np.load(folder / "out.npy")[0].transpose(1, 2, 0)


@pytest.mark.parametrize("name", TO_RGB)
def test_opencv_converts_turns_and_resizes(rng, tmp_path, name):
    shape = (120, 166, 2) if name in ("yuyv", "uyvy") else (180, 166)
    frame = rng.integers(0, 256, shape, np.uint8)
    rgb = cv2.cvtColor(frame, TO_RGB[name])
    options = f"--pixel-format {name} --frame-size 166x120 --like opencv --size 71x93"
    np.testing.assert_array_equal(resized(tmp_path, frame, options), cv2.resize(rgb, (71, 93)))
    turned = cv2.flip(cv2.rotate(rgb, cv2.ROTATE_90_CLOCKWISE), 1)
    np.testing.assert_array_equal(
        resized(tmp_path, frame, options + " --rotate 90 --mirror"), cv2.resize(turned, (71, 93))
    )


@pytest.mark.parametrize(("matrix", "levels"), LIBYUV_CONSTANTS)
def test_libyuv_converts_and_pillow_resizes(rng, tmp_path, matrix, levels):
    width, height, chroma_width, chroma_bytes = 167, 121, 84, 84 * 61
    frame = rng.integers(0, 256, width * height + 2 * chroma_bytes, np.uint8)
    y, u, v = np.split(frame, [width * height, width * height + chroma_bytes])
    bgra = np.empty((height, width, 4), np.uint8)
    libyuv = ctypes.CDLL("libyuv.so.0")
    constants = ctypes.byref(ctypes.c_char.in_dll(libyuv, LIBYUV_CONSTANTS[matrix, levels]))
    planes = y.ctypes, width, u.ctypes, chroma_width, v.ctypes, chroma_width
    assert libyuv.I420ToARGBMatrix(*planes, bgra.ctypes, 4 * width, constants, width, height) == 0
    rgb = bgra[..., 2::-1]

    options = f"--pixel-format i420 --frame-size {width}x{height} --yuv-like libyuv "
    options += f"--matrix {matrix} --range {levels} --like pillow --mode cubic"
    np.testing.assert_array_equal(resized(tmp_path, frame, options), rgb)
    expected = Image.fromarray(rgb).resize((50, 40), Image.Resampling.BICUBIC)
    np.testing.assert_array_equal(resized(tmp_path, frame, options + " --size 50x40"), expected)
