// What the library costs beside its kernels.
#pragma once

#include "bench/device.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace clresample::bench {

// From the call to plan until the first result is finished, in a new process.
struct FirstResult {
    double ms = 0;
    std::uint64_t compiled = 0, loaded = 0;
};

struct Startup {
    bool driver_cache = false;
    FirstResult cold, second;
};

// Of one mode, type and layout.
struct ShapeCosts {
    std::string kind;
    int random_shapes = 0;
    std::uint64_t programs = 0;  // compiled for the random shapes, once the kind is prepared
    double plan_ms = 0, worst_plan_ms = 0;  // the median and the worst for a new 1080p shape
};

// Median host time of one call.
struct EnqueueCost {
    double enqueue_us = 0, bare_launch_us = 0, one_call_us = 0;
};

// The longest wait for a small result while another thread compiles: through the library, and
// through the driver alone.
struct Stall {
    double run_ms = 0, bare_ms = 0;
};

struct Overheads {
    DeviceInfo device;
    std::vector<Startup> startups;
    std::vector<ShapeCosts> shapes;
    EnqueueCost enqueue;
    Stall stall;
};

}  // namespace clresample::bench
