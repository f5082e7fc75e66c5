#pragma once

#include "reference/array.hpp"
#include "reference/axis.hpp"

namespace reference {

// Every axis, with its lengths after the crop and before the result is placed.
std::vector<Axis> axes_of(const clrs_resize& resize, const Shape& source, const Shape& destination);

// All that `resize` describes, short of rounding to the destination's type.
Array resize(const clrs_resize& resize, const Array& source, clrs_type source_type,
             const Shape& destination);

}  // namespace reference
