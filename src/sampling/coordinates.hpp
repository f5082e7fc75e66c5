// Where each output lies in the source, in each framework's arithmetic. Pixel centres are integers.
#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/axis_table.hpp"
#include "sampling/exact_line.hpp"

#include <functional>
#include <optional>

namespace clrs {

// False under CLRS_LIKE_EXACT, and for a map that the framework does not have.
bool has_float_recipe(const AxisRequest& axis);

ExactLine exact_map(const AxisRequest& axis);

// Of any output, in any order.
using Coordinates = std::function<double(int32_t output)>;

// By the framework's recipe if it has one, else the exact map rounded to float64.
Coordinates source_coordinates(const AxisRequest& axis);

// The step and offset, where the recipe is by definition i * step + offset in float32.
std::optional<IndexFormula> float32_formula(const AxisRequest& axis);

// How many times wider antialiasing makes the filter: 1 or more.
double filter_stretch(const AxisRequest& axis);

// The outputs that do not take the fill value: all of them, except under CLRS_MAP_CROP.
OutputRange outputs_inside(const AxisRequest& axis);

}  // namespace clrs
