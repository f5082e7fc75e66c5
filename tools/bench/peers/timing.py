"""Times a peer as tools/bench/timing.hpp times the library."""

import statistics
import time
from collections.abc import Callable

RUNS_WANTED = 15
LEAST_RUNS = 5


def median_milliseconds(
    launch: Callable[[], object], finish: Callable[[], object], seconds: float
) -> float:
    def run(launches: int) -> float:
        start = time.perf_counter()
        for _ in range(launches):
            launch()
        finish()
        return time.perf_counter() - start

    run(1)
    launches = 1
    while run(launches) < seconds / RUNS_WANTED / 2:
        launches *= 2
    runs: list[float] = []
    while sum(runs) < seconds or len(runs) < LEAST_RUNS:
        runs.append(run(launches))
    return 1000 * statistics.median(runs) / launches
