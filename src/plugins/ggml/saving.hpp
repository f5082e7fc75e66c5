// Whether an upscale is worth taking from ggml's CPU backend.
#pragma once

#include "node.hpp"

#include <cstdint>

namespace clresample::ggml {

// What the switch of backends costs a graph, beyond the launch.
constexpr uint32_t default_threshold_microseconds = 100;

// What a node can count on. A plain program is much slower than a tuned one on a CPU.
enum class Kernels { on_gpu, tuned_on_cpu, plain_on_cpu };

// The CPU backend's time less the device's, by estimate. Negative if the device is slower.
double saving_microseconds(const Node& upscale, uint64_t bytes_transferred, Kernels kernels);

}  // namespace clresample::ggml
