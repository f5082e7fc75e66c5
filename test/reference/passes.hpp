// Resizing one axis after another, in float64 or in a framework's fixed point.
#pragma once

#include "reference/array.hpp"
#include "reference/axis.hpp"

namespace reference {

Array float_passes(Array array, const std::vector<Axis>& axes);

// For 8-bit pictures. Any other `pipeline` than Pillow's, torch's or OpenCV's rounds nothing.
Array byte_passes(Array array, const std::vector<Axis>& axes, clrs_framework pipeline);

}  // namespace reference
