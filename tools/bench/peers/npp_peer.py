"""NVIDIA's NPP, called through ctypes on torch's memory and stream."""

import ctypes
import functools
import os
import sysconfig
from collections.abc import Callable
from ctypes import Structure, c_double, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

import torch
from torch import Tensor

from frames import luma_and_chroma
from pictures import Pictures, normalized, require_frame_operation, require_picture_operation
from tensors import Case, Contender, Variants, synchronize
from workload import require

TYPES = {"u8": "8u", "f16": "16f", "f32": "32f"}
INTERPOLATIONS = {
    "nearest": 1,
    "nearest-exact": 1,
    "linear": 2,
    "cubic": 4,
    "area": 8,
    "lanczos": 16,
}


class Size(Structure):
    _fields_ = (("width", c_int), ("height", c_int))


class Rectangle(Structure):
    _fields_ = (("x", c_int), ("y", c_int), ("size", Size))


class Descriptor(Structure):
    _fields_ = (("data", c_void_p), ("step", c_int), ("size", Size))


class Pair(Structure):
    _fields_ = (
        ("source", c_void_p),
        ("source_step", c_int),
        ("destination", c_void_p),
        ("destination_step", c_int),
    )


class PerspectivePair(Structure):
    _fields_ = (("pair", Pair), ("matrix", c_void_p), ("prepared", c_double * 9))


class StreamContext(Structure):
    _fields_ = (
        ("stream", c_void_p),
        ("device", c_int),
        ("multiprocessors", c_int),
        ("threads_per_multiprocessor", c_int),
        ("threads_per_block", c_int),
        ("shared_memory_per_block", c_size_t),
        ("capability_major", c_int),
        ("capability_minor", c_int),
        ("stream_flags", c_uint),
        ("reserved", c_int),
    )


@functools.cache
def library(part: str = "nppig") -> ctypes.CDLL:
    """From the CUDA toolkit, or from the nvidia-npp package."""
    toolkit = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))
    package = Path(sysconfig.get_path("purelib")) / "nvidia"
    found = [*toolkit.glob("lib*/libnppig.so.*"), *package.glob("*/lib/libnppig.so.*")]
    if not found:
        raise FileNotFoundError(f"libnppig is in neither {toolkit} nor {package}")
    ctypes.CDLL(str(found[0].with_name(found[0].name.replace("nppig", "nppc"))))
    return ctypes.CDLL(str(found[0].with_name(found[0].name.replace("nppig", part))))


def stream_context() -> StreamContext:
    device = torch.cuda.current_device()
    properties = torch.cuda.get_device_properties(device)
    return StreamContext(
        stream=torch.cuda.current_stream().cuda_stream,
        device=device,
        multiprocessors=properties.multi_processor_count,
        threads_per_multiprocessor=properties.max_threads_per_multi_processor,
        threads_per_block=1024,
        shared_memory_per_block=48 << 10,
        capability_major=properties.major,
        capability_minor=properties.minor,
    )


def address(tensor: Tensor) -> c_void_p:
    return c_void_p(tensor.data_ptr())


def step(picture: Tensor) -> int:
    return int(picture[0].numel() * picture.element_size())


def size(picture: Tensor) -> Size:
    return Size(picture.shape[1], picture.shape[0])


def whole(picture: Tensor) -> Rectangle:
    return Rectangle(0, 0, size(picture))


class Calls:
    """Gathers the calls of one launch, and keeps the memory alive that they point to."""

    def __init__(self, case: Case) -> None:
        self.pictures = Pictures(case)
        self.interpolation = INTERPOLATIONS[case.workload.mode]
        self._format = f"{TYPES[case.workload.dtype]}_C{self.pictures.source.shape[-1]}R"
        self._context = stream_context()
        self._calls: list[Callable[[], int]] = []
        self._kept: list[Tensor] = []

    def add(self, name: str, *arguments: object, suffix: str = "") -> None:
        function = getattr(library(), f"nppi{name}_{self._format}{suffix}_Ctx")
        self._calls.append(functools.partial(function, *arguments, self._context))

    def keep(self, tensor: Tensor) -> Tensor:
        self._kept.append(tensor)
        return tensor

    def upload(self, structures: list[Structure]) -> c_void_p:
        packed = bytearray(b"".join(map(bytes, structures)))
        on_host = torch.frombuffer(packed, dtype=torch.uint8)
        return address(self.keep(on_host.to(self.pictures.source.device, copy=True)))

    def launch(self) -> None:
        for call in self._calls:
            if (status := call()) < 0:
                raise RuntimeError(f"NPP returned status {status}")

    def run(self) -> Tensor:
        self.launch()
        return self.pictures.as_tensor(self.pictures.destination)


def tall_resize(calls: Calls) -> None:
    tall = calls.pictures.source.flatten(0, 1), calls.pictures.destination.flatten(0, 1)
    sides = [part for side in tall for part in (address(side), step(side), size(side), whole(side))]
    calls.add("Resize", *sides, calls.interpolation)


def batch_resize(calls: Calls) -> None:
    sources, destinations = calls.pictures.source, calls.pictures.destination
    pairs = calls.upload(
        [
            Pair(address(source), step(source), address(destination), step(destination))
            for source, destination in zip(sources, destinations, strict=True)
        ]
    )
    shapes = size(sources[0]), whole(sources[0]), size(destinations[0]), whole(destinations[0])
    calls.add("ResizeBatch", *shapes, calls.interpolation, pairs, len(sources))


def advanced_batch_resize(calls: Calls) -> None:
    sources, destinations = calls.pictures.source, calls.pictures.destination
    descriptors = [
        calls.upload([Descriptor(address(each), step(each), size(each)) for each in side])
        for side in (sources, destinations)
    ]
    regions = calls.upload([whole(sources[0]), whole(destinations[0])] * len(sources))
    largest = size(destinations[0])
    arguments = largest.width, largest.height, *descriptors, regions, len(sources)
    calls.add("ResizeBatch", *arguments, calls.interpolation, suffix="_Advanced")


def remap_each(calls: Calls) -> None:
    """NPP leaves a pixel that maps outside the source as it was, which here is zero."""
    pictures = calls.pictures
    maps = calls.keep(pictures.maps())
    for i, (source, to) in enumerate(zip(pictures.source, pictures.destination, strict=True)):
        x, y = maps[pictures.item_of(i)]
        reading = address(source), size(source), step(source), whole(source)
        mapping = address(x), step(x), address(y), step(y)
        calls.add("Remap", *reading, *mapping, address(to), step(to), size(to), calls.interpolation)


def square(matrix: Tensor) -> Tensor:
    return torch.cat([matrix, torch.eye(3, dtype=matrix.dtype)[len(matrix) :]])


def warp_each(calls: Calls) -> None:
    pictures = calls.pictures
    for (number, matrix), to in zip(pictures.warps(), pictures.destination, strict=True):
        source = pictures.source[number]
        reading = address(source), size(source), step(source), whole(source)
        writing = address(to), step(to), whole(to)
        name = "WarpPerspectiveBack" if len(matrix) == 3 else "WarpAffineBack"
        calls.add(name, *reading, *writing, address(calls.keep(matrix)), calls.interpolation)


def batch_warp(calls: Calls) -> None:
    """Preparing the matrices is not timed."""
    sources, destinations = calls.pictures.source, calls.pictures.destination
    pairs: list[Structure] = []
    for (number, matrix), to in zip(calls.pictures.warps(), destinations, strict=True):
        forward = calls.keep(square(matrix).inverse().contiguous().to(to.device))
        pair = Pair(address(sources[number]), step(sources[number]), address(to), step(to))
        pairs.append(PerspectivePair(pair, address(forward)))
    batch = calls.upload(pairs), len(pairs)
    library().nppiWarpPerspectiveBatchInit_Ctx(*batch, stream_context())
    shapes = size(sources[0]), whole(sources[0]), whole(destinations[0])
    calls.add("WarpPerspectiveBatch", *shapes, calls.interpolation, *batch)


def contender(case: Case, gather: Callable[[Calls], None]) -> Contender:
    calls = Calls(case)
    gather(calls)
    return Contender(calls.launch, lambda: synchronize(case.source), calls.run)


def convert_and_resize(case: Case) -> Contender:
    """Two calls on all frames stacked. Normalising is not timed, and the matrix is BT.709's."""
    planes = [plane.flatten(0, 1).contiguous() for plane in luma_and_chroma(case.source)]
    rgb = planes[0].new_empty(*planes[0].shape, 3)
    pictures = rgb.new_empty(len(case.source), *case.workload.output, 3)
    tall, context = pictures.flatten(0, 1), stream_context()
    convert = library("nppicc").nppiNV12ToRGB_709CSC_8u_P2C3R_Ctx
    sides = [
        part
        for side in (rgb, tall)
        for part in (address(side), step(side), size(side), whole(side))
    ]

    def launch() -> None:
        converting = step(planes[0]), address(rgb), step(rgb), size(rgb), context
        converted = convert((c_void_p * 2)(*map(address, planes)), *converting)
        resized = library().nppiResize_8u_C3R_Ctx(*sides, INTERPOLATIONS["linear"], context)
        if min(converted, resized) < 0:
            raise RuntimeError(f"NPP returned status {min(converted, resized)}")

    def run() -> Tensor:
        launch()
        return normalized(pictures)

    return Contender(launch, lambda: synchronize(case.source), run)


def variants(case: Case) -> Variants:
    workload = case.workload
    if workload.frame:
        require_frame_operation(workload)
        return {"convert and resize": lambda: convert_and_resize(case)}
    require_picture_operation(workload)
    require(not workload.antialias or workload.mode == "lanczos", "this antialiased filter")
    require(workload.dtype in TYPES, workload.dtype)
    require(workload.mode in INTERPOLATIONS, workload.mode)
    require(workload.layout != "nhwc" or workload.input[1] != 2, "2 channels")
    if workload.op == "grid":
        require(workload.dtype != "f16" and workload.padding == "zeros", "this remap")
        ways = [remap_each]
    elif workload.in_pixels:
        require(workload.padding == "zeros", "this padding")
        ways = [warp_each, batch_warp]
    else:
        ways = [advanced_batch_resize, tall_resize]
        ways += [batch_resize] if workload.dtype != "f16" else []
    return {way.__name__.replace("_", " "): functools.partial(contender, case, way) for way in ways}
