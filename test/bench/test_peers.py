import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import cells
import compare
import render
from tensors import Contender, make_case, noise
from worker import Worker
from workload import Workload

UPSCALE = Workload("resize", "f32", "nchw", (2, 3, 16, 20), (32, 40), "linear", frozenset())

TABLE = """name op dtype layout input output like mode options gpu_batch bound
plain resize f32 nchw 2,3,20,30 40,60 torch linear - 2 memory
corners resize f32 nchw 2,3,20,30 41,59 torch linear corners 2 memory
"""


def test_one_command_writes_the_table_and_the_chart(tmp_path):
    table = tmp_path / "table.tsv"
    table.write_text(TABLE.replace(" ", "\t"))
    program = Path(os.environ["CLRESAMPLE_BUILD_DIR"]) / "bin/clresample"
    flags = ["--device", "cpu", "--peers", "torch,opencv", "--seconds", "0.01", "--table", table]
    command = [sys.executable, compare.__file__, tmp_path, "--clresample", program, *flags]
    subprocess.run(command, check=True)

    plain, corners = json.loads((tmp_path / "results.json").read_text())["workloads"]
    assert plain["peers"]["torch"]["approximate"] is False
    assert plain["peers"]["opencv"]["approximate"] is True
    assert corners["peers"]["opencv"] == {"lacks": "align-corners"}
    speedup = corners["peers"]["torch"]["ms"] / corners["ms"]
    assert f"|  | {speedup:.2f} |" in (tmp_path / "table.md").read_text()
    assert "corners" in (tmp_path / "chart.svg").read_text()


def test_a_second_run_that_fails_costs_only_its_own_table(tmp_path):
    table = tmp_path / "table.tsv"
    table.write_text(TABLE.replace(" ", "\t"))
    arguments = argparse.Namespace(out=tmp_path, table=table, rows=None, device="cpu")
    arguments.seconds, arguments.timeout, arguments.clresample = 0.01, 120, "false"
    results = {"device": "A", "gpu": False, "workloads": []}
    comparison = compare.Comparison(arguments, results)
    try:
        comparison._measure_table_batch("torch")
        assert results.pop("table_batch_error") == "clresample bench ended with status 1"
        arguments.clresample = Path(os.environ["CLRESAMPLE_BUILD_DIR"]) / "bin/clresample"
        comparison._measure_table_batch("torch")
    finally:
        comparison.stop()
    assert "over the best peer on 2 rows" in render.markdown(results).split("own batch")[1]


def test_a_peer_with_a_wrong_result_gets_no_time(monkeypatch):
    def swapping_channels(case):
        def run():
            return torch.nn.functional.interpolate(case.source, UPSCALE.output).flip(1)

        return {"swapped": lambda: Contender(run, lambda: None, run)}

    monkeypatch.setattr(cells, "variants_of", lambda peer: swapping_channels)
    cell = cells.best_variant("torch", make_case(UPSCALE, torch.device("cpu"), noise), 0.01)
    assert list(cell) == ["error"]
    assert "wrong result" in cell["error"]


@pytest.mark.parametrize(
    ("peer", "dtype", "mode"),
    [("torch", "i8", "area"), ("opencv", "u8", "area"), ("opencv", "f32", "lanczos")],
)
def test_peers_have_area_and_lanczos(peer, dtype, mode):
    shrink = Workload("resize", dtype, "nchw", (2, 3, 32, 40), (16, 20), mode, frozenset())
    cell = cells.measure(peer, shrink, "cpu", 0.01)
    assert cell["approximate"] is (mode == "lanczos")


def test_a_worker_that_dies_costs_one_cell():
    worker = Worker(timeout=120)
    try:
        assert worker.call("no_such_function") == {"error": "the process ended with status 1"}
        assert worker.call("measure", "torch", UPSCALE, "cpu", 0.01)["ms"] > 0
    finally:
        worker.stop()


@pytest.mark.parametrize(
    ("ours", "theirs", "message"),
    [
        ({"gpu": True, "device": "A"}, {"name": "B", "count": 1}, "ran on A, but .* on B"),
        ({"gpu": True, "device": "A"}, {"name": "A", "count": 2}, "2 GPUs"),
        ({"gpu": False, "compute_units": 2}, {"threads": 4}, "2 threads, peers 4"),
    ],
)
def test_other_devices_stop_the_run(ours, theirs, message):
    with pytest.raises(SystemExit, match=message):
        compare.require_same_device(ours, theirs)


def test_failed_and_missing_cells_stay_out_of_the_speedup():
    row = {"name": "row", "group": "", "bound": "memory", "error": None, "ms": 2, "floor_ms": 1}
    row["peers"] = {"torch": {"ms": 6}, "npp": {"error": "status -4"}}
    peers = {"torch": "2.10", "npp": "", "compile": ""}
    text = render.markdown({"device": "A", "peers": peers, "workloads": [row], "summaries": []})
    assert "| row | 2.000 | 50% | 6.000 | failed | not run | 3.00 |" in text
    assert "NPP failed on row: status -4" in text
