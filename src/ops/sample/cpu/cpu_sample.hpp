#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// On a CPU, buffers with adjacent columns or channels.
std::optional<Launch> cpu_sample_launch(const Target& target, const Sampling& sampling);

// Linear sampling of interleaved 8-bit pictures on a CPU, with every stage.
std::optional<Launch> cpu_picture_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
