// The one-texel kernels of baselines/, which stand for what mobile runtimes ship.
#pragma once

#include "bench/workbench.hpp"
#include "bench/workload.hpp"

namespace clresample::bench {

// Checks and times the workload's baseline, in milliseconds. None if it has no baseline.
std::optional<double> time_baseline(Workbench& workbench, const Workload& workload, double seconds);

}  // namespace clresample::bench
