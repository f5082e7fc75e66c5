// What a framework decides by looking at all the axes together, or at the source's type.
#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/blend.hpp"

#include <vector>

namespace clrs {

// Drops the scales that the framework ignores, and picks OpenCV's kind of area.
void apply_shape_rules(std::vector<PlacedAxis>& axes);

// What Pipeline::floating does to a blended integer source before it is normalised and stored.
// The last rounds half up, and saturates, after every pass.
enum class Quantize { none, nearest_even, half_up, truncate, each_pass };

struct Numerics {
    WeightFormat weights = WeightFormat::float32;
    Quantize quantize = Quantize::none;
    std::vector<int> pass_order;
};

Numerics choose_numerics(const std::vector<PlacedAxis>& axes, clrs_framework integer_arithmetic,
                         clrs_type source_type);

}  // namespace clrs
