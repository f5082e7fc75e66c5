#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// Any grid, flow field or matrix.
std::optional<Launch> grid_sample_launch(const Target& target, const Sampling& given);

}  // namespace clrs
