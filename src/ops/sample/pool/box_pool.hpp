#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// Boxes that average linear samples, between buffers with no packed axis.
std::optional<Launch> box_pool_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
