#pragma once

#include "reference/array.hpp"
#include "reference/axis.hpp"

#include <clresample/clresample.h>

namespace reference {

// The framework that a later release is of.
clrs_framework family(clrs_framework like);

// Every axis, with its lengths after the crop and before the result is placed.
std::vector<Axis> axes_of(const clrs_resize& given, const Shape& source, clrs_type source_type,
                          const Shape& destination);

// All that `resize` describes, short of rounding to the destination's type.
Array resize(const clrs_resize& resize, const Array& source, clrs_type source_type,
             const Shape& destination);

// The same for single outputs, each of which costs the product of its taps. The arrays that
// `resize` points to must outlive the result.
LazyArray resize(const clrs_resize& resize, LazyArray source, clrs_type source_type,
                 const Shape& destination);

}  // namespace reference
