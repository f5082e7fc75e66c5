// YUV to RGB, a pixel at a time.
#pragma once

#include <clresample/clresample.h>

#include <array>

namespace reference {

// Of stored samples, in the frame's own arithmetic. Exact results are clipped but not rounded.
std::array<double, 3> rgb_of(const clrs_tensor& frame, int y, int u, int v);

// From the first byte of a frame in one buffer to a pixel's sample in a plane.
int64_t sample_position(const clrs_tensor& frame, int plane, int64_t item, int64_t y, int64_t x);

}  // namespace reference
