"""Loading the plugin: from the manual, from C++, once installed, and where it has no device."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import onnx
import pytest

import sessions
from comparing import floats, run
from models import one_node

MANUAL = Path(__file__).parents[3] / "docs/onnxruntime.md"
ROW = {"x": floats(0, 4).reshape(1, 1, 1, 2), "scales": floats(1, 1, 1, 2)}
MODEL = one_node("Resize", ROW, constant=["scales"], mode="linear")


def succeed(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def manuals_example(tmp_path):
    (script,) = re.findall(r"<<'EOF'\n(.*?)\nEOF\n", MANUAL.read_text(), re.DOTALL)
    (tmp_path / "build").symlink_to(sessions.PLUGIN_BUILD)
    return lambda **env: succeed(sys.executable, "-c", script, cwd=tmp_path, env=os.environ | env)


def test_the_manuals_example(manuals_example):
    assert manuals_example().stdout == "clresample ['Resize']\n[0. 1. 3. 4.]\n"


def test_a_machine_with_no_opencl_carries_on(manuals_example, tmp_path):
    (empty := tmp_path / "no-drivers").mkdir()
    done = manuals_example(OCL_ICD_VENDORS=str(empty), OCL_ICD_FILENAMES=str(empty / "none"))
    assert done.stdout == "CPUExecutionProvider ['Resize']\n[0. 1. 3. 4.]\n"
    assert "takes no nodes: no OpenCL platform" in done.stderr


def test_a_driver_failure_is_the_hosts_error(tmp_path):
    script = """
import pytest, sessions, test_hosts
from onnxruntime.capi.onnxruntime_pybind11_state import EPFail
session = sessions.on_plugin(test_hosts.MODEL, device="Portable Computing Language")
with pytest.raises(EPFail, match="clresample: .*(compil|[bB]uild)"):
    test_hosts.run(session, test_hosts.ROW)
"""
    broken = {"POCL_EXTRA_BUILD_FLAGS": "-Dvoid=?", "CLRESAMPLE_CACHE_DIR": str(tmp_path / "cache")}
    succeed(sys.executable, "-c", script, cwd=Path(__file__).parent, env=os.environ | broken)


def test_no_such_device(capfd):
    session = sessions.on_both(MODEL, device="abacus")
    assert re.search("takes no nodes: no OpenCL device matches .abacus", capfd.readouterr().err)
    assert not sessions.taken(session)
    assert run(session, ROW).ravel().tolist() == [0, 1, 3, 4]


def test_cache_dir(tmp_path):
    folder = tmp_path / "kernels"
    assert run(sessions.on_plugin(MODEL, cache_dir=str(folder)), ROW).size == 4
    assert any(path.is_file() for path in folder.rglob("*"))


def test_installed_plugin_in_a_cpp_host(tmp_path):
    succeed("cmake", "--install", sessions.PLUGIN_BUILD, "--prefix", tmp_path)
    shutil.copy(sessions.LIBRARY_BUILD / "lib/libclresample.so.0", tmp_path / "lib")
    onnx.save(MODEL, tmp_path / "model.onnx")
    installed = tmp_path / "lib" / sessions.PLUGIN.name
    done = succeed(sessions.PLUGIN_BUILD / "host", installed, tmp_path / "model.onnx")
    assert done.stdout == "0 1 3 4 " * 2


def test_only_the_entry_points_are_exported():
    symbols = succeed("nm", "--dynamic", "--defined-only", "--just-symbols", sessions.PLUGIN)
    assert symbols.stdout.split() == ["CreateEpFactories", "ReleaseEpFactory"]
