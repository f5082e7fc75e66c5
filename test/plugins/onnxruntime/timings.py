"""Times the plugin against the CPU provider, after comparing their results."""

import argparse
import os
import statistics
import sys
import time

import numpy as np
import onnxruntime

import sessions
import workloads
from models import Array

LEAST_RUNS = 5
ERRORS = 3  # the host warns about every model that two providers share
EVERY_NODE = {"threshold": "0", "compile": "tuned"}
NO_SPINNING = {"session.intra_op.allow_spinning": "0"}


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


def compare(
    name: str, workload: workloads.Workload, configs: list[dict[str, str]], args: argparse.Namespace
) -> list[float]:
    """Times the CPU provider with its defaults, and then the plugin with each of `configs`."""

    def timed(plugin: dict[str, str] | None, config: dict[str, str]) -> tuple[float, Array]:
        session = sessions.session(
            workload.model, plugin, config, threads=args.threads, log_level=ERRORS
        )
        if plugin is not None and not sessions.taken(session):
            sys.exit(f"{name}: the plugin took no node; see `clresample devices`")
        return measure(session, workload.inputs, args.seconds)

    milliseconds, expected = timed(None, {})
    times = [milliseconds]
    for config in configs:
        milliseconds, actual = timed({"device": args.device, **EVERY_NODE}, config)
        difference = np.abs(np.subtract(actual, expected, dtype=np.float32)).max()
        if not difference <= workload.tolerance:
            sys.exit(f"{name}: the providers differ by {difference}")
        times.append(milliseconds)
    return times


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row("---", *["---:"] * (len(titles) - 1))


def main() -> None:
    nodes = workloads.single_nodes()
    names = [*nodes, *workloads.WHOLE_MODELS]
    parser = argparse.ArgumentParser(prog="benchmark BUILD_DIR", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(names))
    parser.add_argument("--device", default="", help="the provider's option")
    parser.add_argument("--threads", type=int, default=2, help="for ONNX Runtime and for PoCL")
    parser.add_argument("--seconds", type=float, default=0.3, help="for each figure")
    args = parser.parse_args()
    if unknown := set(args.names) - set(names):
        parser.error(f"no workload is called {', '.join(sorted(unknown))}")
    wanted = args.names or names
    os.environ["POCL_MAX_PTHREAD_COUNT"] = os.environ["POCL_CPU_MAX_CU_COUNT"] = str(args.threads)

    print(f"ONNX Runtime {onnxruntime.__version__}, {args.threads} threads")
    print_header("workload", "CPU provider, ms", "plugin, ms", "speed-up")
    gains = []
    for name in (name for name in wanted if name in nodes):
        cpu, plugin = compare(name, nodes[name](), [{}], args)
        gains.append(cpu / plugin)
        print_row(name, f"{cpu:.1f}", f"{plugin:.1f}", f"{gains[-1]:.2f}")
    if gains:
        print_row("geometric mean", "", "", f"{statistics.geometric_mean(gains):.2f}")

    print_header("model", "CPU provider, ms", "with the plugin, ms", "and no spinning, ms")
    for name in (name for name in wanted if name not in nodes):
        times = compare(name, workloads.WHOLE_MODELS[name](), [{}, NO_SPINNING], args)
        print_row(name, *(f"{milliseconds:.1f}" for milliseconds in times))


if __name__ == "__main__":
    main()
