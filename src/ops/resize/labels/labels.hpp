#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// The argmax of N, C, H, W scores that two taps on each axis blend.
std::optional<Launch> labels_launch(const Target& target, const Pass& pass);

}  // namespace clrs
