// The least that a workload must move through memory.
#pragma once

#include "bench/inputs.hpp"

namespace clresample::bench {

// The coordinates, the destination, and the 32-byte sectors of the source that hold a tap.
std::int64_t bytes_moved(const Workload& workload, const Inputs& inputs);

}  // namespace clresample::bench
