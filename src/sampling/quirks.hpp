// What a framework decides by looking at all the axes together, or at the source's type.
#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/blend.hpp"
#include "sampling/resize_tables.hpp"

#include <vector>

namespace clrs {

// Drops the scales that the framework ignores, and picks OpenCV's kind of area.
void apply_shape_rules(std::vector<PlacedAxis>& axes);

struct Numerics {
    WeightFormat weights = WeightFormat::float32;
    Quantize quantize = Quantize::none;
    std::vector<int> pass_order;
};

Numerics choose_numerics(const std::vector<PlacedAxis>& axes, clrs_framework integer_arithmetic,
                         clrs_type source_type);

}  // namespace clrs
