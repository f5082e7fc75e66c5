#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// Wide filters along two axes, in float and in 8-bit arithmetic.
std::optional<Launch> convolve_launch(const Target& target, const Pass& pass);
std::optional<Launch> convolve_fixed_launch(const Target& target, const Pass& pass);

}  // namespace clrs
