"""The recipes of docs/recipes.md, run as they are written there."""

import ctypes
import functools
import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import c_api
from cases import Array

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/recipes.md").read_text()
OPTIONS = {
    m: words.split() for m, words in re.findall(r"^\| (.+) \| `(--like.+--std.+)` \|$", PAGE, re.M)
}
CALLS = {
    m: calls for m, *calls in re.findall(r"^\| (.+) \| `(Resize.+)` \| `(.+)` \|$", PAGE, re.M)
}


def run_command(picture: Path, options: list[str]) -> Array:
    output = picture.with_suffix(".npy")
    command = [c_api.BUILD / "bin/clresample", "resize", picture, output, "--channel-order", "rgb"]
    subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
    return np.load(output)


@functools.cache
def compiled_calls() -> ctypes.CDLL:
    source = "#include <clresample/clresample.hpp>\nusing namespace clresample;\n"
    for number, (resize, geometry) in enumerate(CALLS.values()):
        source += f'extern "C" void recipe_{number}(clrs_resize* r, clrs_geometry* g)'
        source += f"{{ *r = {resize}; *g = {geometry}; }}\n"
    with tempfile.TemporaryDirectory() as folder:
        module = str(Path(folder, "recipes.so"))
        flags = ["-std=c++17", "-shared", "-fPIC", "-DCL_TARGET_OPENCL_VERSION=120"]
        files = [f"-I{ROOT}/include", "-xc++", "-", f"-L{c_api.BUILD}/lib", "-lclresample"]
        compiler = os.environ.get("CXX", "c++")
        subprocess.run(
            [compiler, *flags, *files, "-o", module], input=source, text=True, check=True
        )
        return ctypes.CDLL(module)


def call_of(model: str) -> tuple[c_api.Resize, c_api.Geometry]:
    """The documented call, with the fill, mean and deviation of the documented command."""
    resize, geometry = c_api.Resize(), c_api.Geometry()
    recipe = compiled_calls()[f"recipe_{list(CALLS).index(model)}"]
    recipe(ctypes.byref(resize), ctypes.byref(geometry))
    options = dict(zip(OPTIONS[model][::2], OPTIONS[model][1::2], strict=True))
    resize.channel_count = 3
    for field, flag in [("channel_fill", "--fill"), ("mean", "--mean"), ("deviation", "--std")]:
        values = np.broadcast_to(np.array(options.get(flag, "0").split(","), float), 3)
        setattr(resize, field, c_api.array_of(ctypes.c_float, values))
    return resize, geometry
