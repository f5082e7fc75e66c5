#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// On a CPU, buffers with adjacent columns or channels.
std::optional<Launch> cpu_sample_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
