#pragma once

#include "bench/overheads.hpp"
#include "bench/workload.hpp"

#include <string>

namespace clresample::bench {

// Runs the workload in two new processes that share caches which start empty. Drivers do not
// survive a fork, so this process must not have used OpenCL yet.
Startup measure_startup(const std::string& device, const Workload& workload, bool driver_cache);

}  // namespace clresample::bench
