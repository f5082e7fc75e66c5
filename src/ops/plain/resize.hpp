#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// Takes any pass along one axis, and any other with at most `most_taps` for each output.
std::optional<Launch> plain_resize_launch(const Target& target, const Pass& pass,
                                          int64_t most_taps);

}  // namespace clrs
