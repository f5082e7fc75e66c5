"""clresample.h for ctypes, loaded from the build in CLRESAMPLE_BUILD_DIR."""

import ctypes
import os
from ctypes import POINTER, c_double, c_float, c_int32, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

BUILD = Path(os.environ["CLRESAMPLE_BUILD_DIR"])
LIKES = ["exact", "onnxruntime", "torch", "tflite", "ggml", "mnn", "opencv", "pillow"]
LIKES += ["opencv5", "pillow13"]
MODE_NAMES = ["nearest", "nearest-exact", "linear", "cubic", "lanczos", "box", "area"]
MODE_NAMES += ["hamming", "mitchell", "linear-exact"]
MODES = {name: number for number, name in enumerate(MODE_NAMES, 16)}
MAPS = [
    "half_pixel",
    "asymmetric",
    "pytorch_half_pixel",
    "half_pixel_symmetric",
    "corners",
    "align_corners",
    "tf_crop_and_resize",
    "pixel_offset",
    "step_offset",
    "box",
]
ROUNDINGS = ["floor", "ceil", "round_prefer_ceil", "round_prefer_floor"]
FITS = ["stretch", "not_larger", "not_smaller", "letterbox", "crop", "least_change"]
GEOMETRIES = {"torchvision": 32, "transformers": 33, "ultralytics": 34}
WARPS = ["grid", "flow", "affine", "affine_pixels", "perspective", "roi_align", "crop_and_resize"]
PADDINGS = ["zeros", "border", "reflection", "wrap"]
TYPES = ["float32", "float16", "bfloat16", "uint8", "int8", "uint16", "int16"]
ALIGN_CORNERS, ANTIALIAS = 1, 2
MAX_RANK = 5


def fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Error(ctypes.Structure):
    _fields_ = (*fields(c_int32, "status opencl_code"), ("message", ctypes.c_char * 1016))


class Tensor(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        *fields(c_int32, "type storage rank packed_axis"),
        ("lanes", c_int64),
        *fields(c_int64 * MAX_RANK, "shape strides step_x step_y"),
        ("image_format", c_int32 * 2),
        *fields(c_int32, "pixel_format yuv_matrix yuv_full_range yuv_arithmetic"),
        ("planes", c_int64 * 12),
    )


class Resize(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        *fields(c_int32 * MAX_RANK, "filter map rounding has_scale"),
        *fields(c_double * MAX_RANK, "scale step offset roi_start roi_end"),
        ("cubic_coefficient", c_double),
        *fields(c_int32, "lanczos_lobes antialias edge arithmetic integer_arithmetic channel_axis"),
        *fields(c_int64 * MAX_RANK, "source_start source_length target_start target_length"),
        ("fill", c_double),
        ("channel_count", c_int64),
        ("channel_order", POINTER(c_int32)),
        *fields(POINTER(c_float), "channel_fill mean deviation"),
        *fields(c_int32, "tier compile rotation mirror argmax reserved"),
    )


class Geometry(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        *fields(c_int32, "rules fit"),
        *fields(c_int64, "height width shortest_edge longest_edge multiple min_pixels max_pixels"),
    )


class Sample(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        *fields(c_int32, "warp filter padding align_corners"),
        *fields(c_double, "cubic_coefficient fill"),
        *fields(c_int32, "arithmetic reserved tier compile antialias batch_index_bytes"),
        ("spatial_scale", c_double),
        *fields(c_int32, "sampling_ratio aligned pool"),
        ("channel_count", c_int64),
        ("channel_order", POINTER(c_int32)),
        *fields(POINTER(c_float), "channel_fill mean deviation"),
    )


class Block(ctypes.Structure):
    _fields_ = (("address", c_void_p), *fields(c_size_t, "bytes offset"))


class HostBindings(ctypes.Structure):
    _fields_ = (
        ("struct_size", c_size_t),
        *fields(Block, "source destination coordinates batch_indices"),
        *fields(c_int32, "has_count count"),
    )


def load(name: str) -> ctypes.CDLL:
    return ctypes.CDLL(str(BUILD / "lib" / name))


library = load("libclresample.so")
tables = load("libpeers_tables.so")


def call(function: Any, *arguments: object) -> None:
    """Passes structs by address, and raises what the call reports."""
    error = Error()
    passed = [ctypes.byref(a) if isinstance(a, ctypes.Structure) else a for a in arguments]
    if function(*passed, ctypes.byref(error)) != 0:
        raise RuntimeError(error.message.decode())


def initialise(function: Any, struct: ctypes.Structure, *arguments: object) -> None:
    call(function, struct, c_size_t(ctypes.sizeof(struct)), *arguments)


def array_of(kind: Any, values: Any) -> Any:
    return (kind * len(values))(*values)
