// Whether an upscale is worth taking from ggml's CPU backend.
#pragma once

#include "node.hpp"

#include <cstdint>

namespace clresample::ggml {

// What the switch of backends costs a graph, beyond the launch.
constexpr uint32_t default_threshold_microseconds = 100;

// The CPU backend's time less the device's, by estimate. Negative if the device is slower.
double saving_microseconds(const Node& upscale, uint64_t bytes_transferred, bool device_is_cpu);

}  // namespace clresample::ggml
