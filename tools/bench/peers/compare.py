#!/usr/bin/env python3
"""Runs the benchmark beside its peers, and writes results.json, table.md and chart.svg."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from catalogue import PEERS
from render import describe_cell, render
from worker import Worker
from workload import Json, Workload

# Each holds a CUDA context and, while it compiles, one workload's tensors.
MOST_COMPILING_WORKERS = 13


def peer_list(text: str) -> list[str]:
    if unknown := set(text.split(",")) - set(PEERS):
        raise argparse.ArgumentTypeError(f"{min(unknown)} is not one of {', '.join(PEERS)}")
    return [peer for peer in PEERS if peer in text.split(",")]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("out", type=Path, help="the folder to write to")
    add("--device", choices=("gpu", "cpu"), default="gpu", help="default: gpu, which is NVIDIA's")
    add("--peers", type=peer_list, default=list(PEERS), help=f"default: {','.join(PEERS)}")
    add("--table", type=Path, help="default: the built-in workloads")
    add("--rows", help="names separated by commas, in which * stands for any text")
    add("--seconds", type=float, default=0.25, help="to time each cell for; default: 0.25")
    add("--timeout", type=float, default=120, help="seconds until a cell fails; default: 120")
    add("--jobs", type=int, help="processes that compile side by side; default: one for each core")
    add("--clresample", default=Path(__file__).parents[3] / "build/bin/clresample", help="its path")
    arguments = parser.parse_args()
    if not shutil.which(arguments.clresample):
        parser.error(f"{arguments.clresample} is no program: build it, or give --clresample")
    return arguments


class NoReportError(Exception):
    """`clresample bench` stopped before its report."""


def run_ours(arguments: argparse.Namespace, *flags: str) -> Json:
    command = [arguments.clresample, "bench", "--json", "--device", arguments.device, *flags]
    command += ["--seconds", str(arguments.seconds)]
    command += ["--rows", arguments.rows] if arguments.rows else []
    command += [arguments.table.absolute()] if arguments.table else []
    # A failed row gives status 1 and a whole report.
    finished = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    report: Json = json.loads(finished.stdout or "{}")
    if "workloads" not in report:
        raise NoReportError(f"clresample bench ended with status {finished.returncode}")
    for row in report["workloads"]:
        row["peers"] = {}
    return report


def set_peer_environment(threads: int) -> None:
    os.environ.update(
        OMP_NUM_THREADS=str(threads),
        MKL_NUM_THREADS=str(threads),
        OPENCV_OPENCL_DEVICE=":GPU:",
        # The loader that clresample links; by default OpenCV may open another.
        OPENCV_OPENCL_RUNTIME="libOpenCL.so.1",
        TORCHINDUCTOR_COMPILE_THREADS="1",
        # glibc then reuses a freed output, and a peer does not pay for page faults.
        MALLOC_MMAP_MAX_="0",
        MALLOC_TRIM_THRESHOLD_=str(1 << 40),
    )


def require_same_device(ours: Json, theirs: Json) -> None:
    if "error" in theirs:
        sys.exit(f"PyTorch, which holds every peer's data, cannot start: {theirs['error']}")
    if not ours["gpu"]:
        if theirs["threads"] != ours["compute_units"]:
            sys.exit(f"clresample has {ours['compute_units']} threads, peers {theirs['threads']}")
    elif theirs["name"] != ours["device"]:
        sys.exit(f"clresample ran on {ours['device']}, but the peers would on {theirs['name']}")
    elif theirs["count"] != 1:
        sys.exit(f"{theirs['count']} GPUs are visible: choose one with CUDA_VISIBLE_DEVICES")


class Comparison:
    def __init__(self, arguments: argparse.Namespace, results: Json) -> None:
        self._arguments = arguments
        self._results = results
        self._device = "cuda" if results["gpu"] else "cpu"
        self._workers = [Worker(arguments.timeout)]

    def run(self) -> None:
        self._save()
        require_same_device(self._results, self._workers[0].call("describe_device", self._device))
        for peer in self._arguments.peers:
            if self._results["gpu"] or not PEERS[peer].needs_gpu:
                self._run_peer(peer)
        self._save()

    def _run_peer(self, peer: str) -> None:
        package = PEERS[peer].package
        about = self._workers[0].call("version_of", package) if package else {}
        self._results.setdefault("peers", {})[peer] = about.get("version", "")
        rows = self._results["workloads"]
        if PEERS[peer].compiles:
            self._compile_side_by_side(peer, rows)
        self._measure(peer, rows)
        if peer == "torch" and self._results["gpu"]:
            self._measure_table_batch(peer)

    def _measure_table_batch(self, peer: str) -> None:
        try:
            self._results["table_batch"] = run_ours(self._arguments, "--table-batch")["workloads"]
        except NoReportError as failure:
            self._results["table_batch_error"] = str(failure)
        else:
            self._measure(peer, self._results["table_batch"])

    def _compile_side_by_side(self, peer: str, rows: list[Json]) -> None:
        """Each worker compiles the rows that it will later time alone."""
        cores = min(len(os.sched_getaffinity(0)), MOST_COMPILING_WORKERS)
        count = min(self._arguments.jobs or cores, len(rows))
        self._workers += [Worker(self._arguments.timeout) for _ in range(count - 1)]

        def compile_share(index: int) -> None:
            for row in rows[index :: len(self._workers)]:
                workload = Workload.from_row(row)
                if outcome := self._workers[index].call("warm_up", peer, workload, self._device):
                    row["peers"][peer] = outcome

        print(f"{PEERS[peer].title}: compiling in {len(self._workers)} processes", flush=True)
        with ThreadPoolExecutor(len(self._workers)) as threads:
            list(threads.map(compile_share, range(len(self._workers))))

    def _measure(self, peer: str, rows: list[Json]) -> None:
        for index, row in enumerate(rows):
            worker = self._workers[index % len(self._workers)]
            if peer not in row["peers"]:
                task = peer, Workload.from_row(row), self._device, self._arguments.seconds
                row["peers"][peer] = worker.call("measure", *task)
                worker.call("describe_device", self._device)  # replaces a worker left broken
            self._save()
            print(PEERS[peer].title, row["name"], describe_cell(row["peers"][peer]), flush=True)

    def _save(self) -> None:
        partial = self._arguments.out / "results.partial"
        partial.write_text(json.dumps(self._results, indent=1))
        partial.replace(self._arguments.out / "results.json")

    def stop(self) -> None:
        with ThreadPoolExecutor(len(self._workers)) as threads:
            list(threads.map(Worker.stop, self._workers))


def main() -> None:
    arguments = parse_arguments()
    arguments.out.mkdir(parents=True, exist_ok=True)
    try:
        results = run_ours(arguments)
    except NoReportError as failure:
        sys.exit(str(failure))
    set_peer_environment(
        len(os.sched_getaffinity(0)) if results["gpu"] else results["compute_units"]
    )
    comparison = Comparison(arguments, results)
    try:
        comparison.run()
    finally:
        comparison.stop()
    render(arguments.out)
    if "table_batch_error" in results:
        sys.exit(f"at the table's own batch, {results['table_batch_error']}")
    rows = results["workloads"] + results.get("table_batch", [])
    if failed := [row["name"] for row in rows if row["error"]]:
        sys.exit(f"clresample failed on {', '.join(failed)}")


if __name__ == "__main__":
    main()
