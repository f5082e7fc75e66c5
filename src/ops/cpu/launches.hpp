// The launches of the kernels that are shaped for CPUs. Each declines what it cannot do.
#pragma once

#include "ops/resize/pass.hpp"
#include "ops/sample/sample_launch.hpp"

namespace clrs {

std::optional<Launch> cpu_resize_launch(const Target& target, const Pass& pass);
std::optional<Launch> cpu_sample_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
