#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// Nearest, and filters of up to four taps.
std::optional<Launch> rows_launch(const Target& target, const Pass& pass);

}  // namespace clrs
