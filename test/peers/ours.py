"""clresample on NumPy arrays, which are N, C, [D,] H, W with any positive strides."""

import ctypes
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

import c_api
from c_api import Geometry, Resize, Sample, array_of, call, library
from cases import Array


@functools.cache
def runtime() -> ctypes.c_void_p:
    handle = ctypes.c_void_p()
    call(library.clrs_runtime_open, None, None, ctypes.byref(handle))
    return handle


def describe(array: Array) -> c_api.Tensor:
    tensor = c_api.Tensor()
    kind = c_api.TYPES.index(array.dtype.name)
    shape = array_of(ctypes.c_int64, array.shape)
    c_api.initialise(library.clrs_tensor_init, tensor, kind, 0, array.ndim, shape)
    tensor.strides[: array.ndim] = array.strides
    return tensor


def execute(planner: Any, operation: ctypes.Structure, **arrays: Array) -> Array:
    """Plans with `arrays` in the order given, binds each by its name, and runs."""
    plan = ctypes.c_void_p()
    call(planner, runtime(), operation, *map(describe, arrays.values()), ctypes.byref(plan))
    bindings = c_api.HostBindings(ctypes.sizeof(c_api.HostBindings))
    for name, array in arrays.items():
        low, high = np.lib.array_utils.byte_bounds(array)
        setattr(bindings, name, c_api.Block(low, high - low, 0))
    try:
        call(library.clrs_run, plan, bindings)
    finally:
        library.clrs_plan_release(plan)
    return arrays["destination"]


def poisoned(shape: Sequence[int], dtype: DTypeLike) -> Array:
    return np.full(shape, np.nan if np.issubdtype(dtype, np.floating) else 0x5A, dtype)


def mask_of(axes: Sequence[int]) -> int:
    return sum(1 << axis for axis in axes)


def preset(
    like: str,
    mode: str,
    axes: Sequence[int] = (2, 3),
    *,
    corners: bool = False,
    antialias: bool = False,
) -> Resize:
    result = Resize()
    flags = c_api.ALIGN_CORNERS * corners | c_api.ANTIALIAS * antialias
    numbers = c_api.LIKES.index(like), c_api.MODES[mode], flags, mask_of(axes)
    c_api.initialise(library.clrs_resize_init, result, *numbers)
    return result


def set_map(operation: Resize, name: str) -> None:
    operation.map[:] = [c_api.MAPS.index(name)] * c_api.MAX_RANK


def onnx_preset(attributes: dict[str, Any], axes: Sequence[int] = (2, 3)) -> Resize:
    """What the attributes of an ONNX Resize node ask for."""
    antialias = bool(attributes.get("antialias"))
    result = preset("onnxruntime", attributes.get("mode", "nearest"), axes, antialias=antialias)
    if name := attributes.get("coordinate_transformation_mode"):
        set_map(result, name)
    if name := attributes.get("nearest_mode"):
        result.rounding[:] = [c_api.ROUNDINGS.index(name)] * c_api.MAX_RANK
    result.cubic_coefficient = attributes.get("cubic_coeff_a", result.cubic_coefficient)
    result.edge = attributes.get("exclude_outside", result.edge)
    result.fill = attributes.get("extrapolation_value", result.fill)
    return result


def geometry(rules: str, fit: str = "stretch", **lengths: int) -> Geometry:
    numbers = c_api.GEOMETRIES[rules], c_api.FITS.index(fit)
    return Geometry(ctypes.sizeof(Geometry), *numbers, **lengths)


def shape_by_geometry(operation: Resize, source: Array, wanted: Geometry) -> list[int]:
    shape = (ctypes.c_int64 * source.ndim)()
    mask = mask_of((2, 3))
    call(library.clrs_resize_to_geometry, operation, describe(source), mask, wanted, shape)
    return list(shape)


def resize(
    operation: Resize,
    source: Array,
    sizes: Sequence[int] = (),
    *,
    scales: Sequence[float] = (),
    axes: Sequence[int] = (),
    fit: str = "stretch",
    geometry: Geometry | None = None,
    dtype: DTypeLike | None = None,
) -> Array:
    """Resizes `axes`, by default the last ones, to `sizes` or `geometry`, or by `scales`."""
    mask = mask_of(axes or range(source.ndim - len(sizes or scales), source.ndim))
    shape = (ctypes.c_int64 * source.ndim)()
    if geometry:
        shape[:] = shape_by_geometry(operation, source, geometry)
    elif sizes:
        wanted = array_of(ctypes.c_int64, sizes), c_api.FITS.index(fit)
        call(library.clrs_resize_to_sizes, operation, describe(source), mask, *wanted, shape)
    else:
        factors = array_of(ctypes.c_double, scales)
        call(library.clrs_resize_by_scales, operation, describe(source), mask, factors, shape)
    destination = poisoned(list(shape), dtype or source.dtype)
    return execute(library.clrs_resize_plan, operation, source=source, destination=destination)


def nearest_tables(operation: Resize, length: int, longest: int) -> Array:
    """The indices on axis 0 from `length` to each length up to `longest`, end to end."""
    indices = np.full(longest * (longest + 1) // 2, -1, np.int32)
    lengths = ctypes.c_int64(length), ctypes.c_int64(longest)
    call(c_api.tables.peers_nearest_tables, operation, *lengths, indices.ctypes)
    return indices


def sample_preset(
    like: str, mode: str, padding: str = "zeros", *, corners: bool = False, warp: str = "grid"
) -> Sample:
    result = Sample()
    numbers = c_api.LIKES.index(like), c_api.MODES[mode], c_api.PADDINGS.index(padding)
    c_api.initialise(library.clrs_sample_init, result, *numbers, c_api.ALIGN_CORNERS * corners)
    result.warp = c_api.WARPS.index(warp)
    return result


def sample(operation: Sample, source: Array, coordinates: Array, size: Sequence[int] = ()) -> Array:
    """`size` is needed only with matrices and boxes."""
    batch = len(source) if len(coordinates) == 1 and coordinates.ndim > 2 else len(coordinates)
    shape = (batch, source.shape[1], *(size or coordinates.shape[1:-1]))
    return execute(
        library.clrs_sample_plan,
        operation,
        source=source,
        coordinates=coordinates,
        destination=poisoned(shape, source.dtype),
    )


def roi_align(like: str, attributes: dict[str, Any], source: Array, boxes: Array) -> Array:
    """Takes the attributes of an ONNX RoiAlign node, and boxes that start with their index."""
    operation = sample_preset(like, "linear", warp="roi_align")
    operation.spatial_scale = attributes.get("spatial_scale", 1)
    operation.sampling_ratio = attributes.get("sampling_ratio", 0)
    operation.aligned = attributes.get("coordinate_transformation_mode") != "output_half_pixel"
    operation.pool = attributes.get("mode") == "max"
    size = attributes["output_height"], attributes["output_width"]
    return sample(operation, source, boxes.astype(np.float32), size)


def affine_grid(operation: Sample, matrices: Array, size: Sequence[int]) -> Array:
    grid = poisoned((len(matrices), *size, len(size)), np.float32)
    return execute(library.clrs_affine_grid_plan, operation, coordinates=matrices, destination=grid)
