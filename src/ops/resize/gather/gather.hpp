#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// Anything with few taps, or along one axis.
std::optional<Launch> gather_launch(const Target& target, const Pass& pass);

}  // namespace clrs
