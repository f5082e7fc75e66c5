#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/axis_table.hpp"

namespace clrs {

enum class WeightFormat {
    float32,
    fixed_22_bits,    // Pillow, and ONNX Runtime's antialiasing
    fixed_in_int16,   // torch: as many bits as keep the largest weight in 16
    opencv_two_taps,  // 11 bits, and the edges are not folded
    exact_two_taps    // 8 bits, likewise
};

// A table of Kind::blend with a row for each of `outputs`. Rows may be wider than they need be.
AxisTable blend_table(const AxisRequest& axis, OutputRange outputs, WeightFormat format);

}  // namespace clrs
