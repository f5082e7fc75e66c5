#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// On a CPU, buffers with adjacent columns or channels.
std::optional<Launch> cpu_resize_launch(const Target& target, const Pass& pass);

}  // namespace clrs
