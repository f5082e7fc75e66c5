"""Checks and times one peer on one workload. This runs in the worker processes.

A cell holds `ms`, `variant` and `approximate`; or `lacks`; or `error`.
"""

import dataclasses
import functools
import importlib
import math
from collections.abc import Callable

import torch
from torch import Tensor

from catalogue import PEERS
from tensors import Case, Contender, Variants, make_case, noise, waves
from timing import median_milliseconds
from torch_peer import CLIP_DEVIATION, arithmetic
from workload import Json, LacksError, Workload

# As parts of the data's range. A peer that differs on noise (a half-precision grid, another cubic)
# still counts, marked as approximate, if it agrees on smooth data.
LARGEST_ERROR_ON_NOISE = 0.01
MEAN_ERROR_ON_WAVES = 0.03


def variants_of(peer: str) -> Callable[[Case], Variants]:
    """Imported late, so that a package that is missing costs only its own cells."""
    module = importlib.import_module(PEERS[peer].module)
    variants: Callable[[Case], Variants] = getattr(module, PEERS[peer].function)
    return variants


def errors(case: Case, contender: Contender) -> Tensor:
    """Of the first and last batch items, against float64."""
    workload, device = case.workload, case.source.device
    items = sorted({0, workload.output_batch - 1})
    source = (case.source if workload.regions else case.source[items]).double()
    coordinates = case.coordinates[items].double()
    if workload.mode == "lanczos":  # which PyTorch lacks; cubic agrees with it on smooth data
        workload = dataclasses.replace(workload, mode="cubic")
    expected = arithmetic(workload, device)(source.contiguous(), coordinates)
    if workload.output_dtype == "u8":
        expected = expected.clamp(0, 255)
    found = contender.run()[items].to(device)
    if workload.argmax:
        return (found != expected).double().mean()  # near ties may go either way
    span = 1 / min(CLIP_DEVIATION) if workload.normalize else workload.span
    return (found.double() - expected).abs() / span


def measure_variant(peer: str, case: Case, variant: str, seconds: float) -> Json:
    contender = variants_of(peer)(case)[variant]()
    same = errors(case, contender).max().item() <= LARGEST_ERROR_ON_NOISE
    if not same:
        smooth = make_case(case.workload, case.source.device, waves)
        error = errors(smooth, variants_of(peer)(smooth)[variant]()).mean().item()
        if not error <= MEAN_ERROR_ON_WAVES:
            return {"error": f"wrong result: off by {error:.3f} of the range on average"}
    ms = median_milliseconds(contender.launch, contender.finish, seconds)
    return {"ms": ms, "variant": variant, "approximate": not same}


def attempt(work: Callable[[], Json]) -> Json:
    try:
        return work()
    except LacksError as lack:
        return {"lacks": str(lack)}
    except Exception as failure:  # whatever a peer throws belongs in its cell
        return {"error": f"{type(failure).__name__}: {failure}"[:500]}


def best_variant(peer: str, case: Case, seconds: float) -> Json:
    outcomes = {
        variant: attempt(functools.partial(measure_variant, peer, case, variant, seconds))
        for variant in variants_of(peer)(case)
    }
    best = min(outcomes.values(), key=lambda outcome: outcome.get("ms", math.inf))
    return {**best, "all_variants": outcomes} if len(outcomes) > 1 else best


def measure(peer: str, workload: Workload, device: str, seconds: float) -> Json:
    def work() -> Json:
        return best_variant(peer, make_case(workload, torch.device(device), noise), seconds)

    return attempt(work)


def warm_up(peer: str, workload: Workload, device: str) -> Json:
    """Lets a peer compile, and gives the memory back for other workers."""

    def work() -> Json:
        for make in variants_of(peer)(make_case(workload, torch.device(device), noise)).values():
            make().run()
        return {}

    outcome = attempt(work)
    torch.cuda.empty_cache()
    return outcome


def describe_device(device: str) -> Json:
    """Raises if the device no longer works, as after a peer's bad access."""
    about = {"threads": torch.get_num_threads()}
    if device == "cpu":
        return about
    torch.cuda.synchronize()
    torch.cuda.empty_cache()
    return {**about, "name": torch.cuda.get_device_name(), "count": torch.cuda.device_count()}


def version_of(package: str) -> Json:
    return attempt(lambda: {"version": str(importlib.import_module(package).__version__)})
