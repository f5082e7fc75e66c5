#pragma once

#include "ops/resize/pass.hpp"

namespace clrs {

// Two taps on each axis of a YUV frame in buffers, or of three channels that are turned.
std::optional<Launch> picture_launch(const Target& target, const Pass& pass);

}  // namespace clrs
