"""Times the plugin against the CPU provider, after comparing their results."""

import argparse
import os
import statistics
import sys
import time

import numpy as np
import onnxruntime

import sessions
import whole_models
import workloads
from models import Array

LEAST_RUNS = 5
EVERY_NODE = {"threshold": "0", "compile": "tuned"}


def measure(
    session: onnxruntime.InferenceSession, inputs: dict[str, Array], seconds: float
) -> tuple[float, Array]:
    """The median in milliseconds, and the result. The output is allocated once."""
    (first,) = session.run(None, inputs)
    result = np.empty_like(first)
    binding = session.io_binding()
    for name, values in inputs.items():
        binding.bind_cpu_input(name, values)
    output = onnxruntime.OrtValue.ortvalue_from_numpy(result)
    binding.bind_ortvalue_output(session.get_outputs()[0].name, output)
    session.run_with_iobinding(binding)
    runs: list[float] = []
    while len(runs) < LEAST_RUNS or sum(runs) < seconds:
        start = time.perf_counter()
        session.run_with_iobinding(binding)
        runs.append(time.perf_counter() - start)
    return 1000 * statistics.median(runs), result


def node_row(
    name: str, workload: workloads.Workload, options: dict[str, str], args: argparse.Namespace
) -> list[str]:
    def load(plugin: dict[str, str] | None) -> onnxruntime.InferenceSession:
        return sessions.session(
            workload.model, plugin, threads=args.threads, log_level=sessions.ERRORS
        )

    theirs, expected = measure(load(None), workload.inputs, args.seconds)
    forced = load(options | EVERY_NODE)
    if not sessions.taken(forced):
        sys.exit(f"{name}: the plugin took no node; see `clresample devices`")
    ours, actual = measure(forced, workload.inputs, args.seconds)
    difference = np.abs(np.subtract(actual, expected, dtype=np.float32)).max()
    if not difference <= workload.tolerance:
        sys.exit(f"{name}: the providers differ by {difference}")
    taken = "yes" if sessions.taken(load(options)) else "no"
    return [name, f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.2f}", taken]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row("---", *["---:"] * (len(titles) - 1))


def main() -> None:
    nodes = workloads.single_nodes()
    names = [*nodes, *whole_models.NAMES]
    parser = argparse.ArgumentParser(prog="benchmark BUILD_DIR", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(names))
    parser.add_argument("--option", action="append", default=[], help="the provider's: NAME=VALUE")
    parser.add_argument("--threads", type=int, default=2, help="for ONNX Runtime and for PoCL")
    parser.add_argument(
        "--seconds", type=float, default=0.3, help="for a node; a model gets 10 times"
    )
    args = parser.parse_args()
    if unknown := set(args.names) - set(names):
        parser.error(f"no workload is called {', '.join(sorted(unknown))}")
    wanted = args.names or names
    os.environ["POCL_MAX_PTHREAD_COUNT"] = os.environ["POCL_CPU_MAX_CU_COUNT"] = str(args.threads)

    print(f"ONNX Runtime {onnxruntime.__version__}, {args.threads} threads")
    options = dict(option.split("=", 1) for option in args.option)
    print_header("workload", "CPU provider, ms", "plugin, ms", "speed-up", "taken")
    for name in (name for name in wanted if name in nodes):
        print_row(*node_row(name, nodes[name](), options, args))
    print_header(*whole_models.TITLES)
    for name in (name for name in wanted if name not in nodes):
        print_row(*whole_models.row(name, options, args.threads, 10 * args.seconds))


if __name__ == "__main__":
    main()
