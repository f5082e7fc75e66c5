// From a destination pixel to a place in the source, for each form of clrs_warp.
#pragma once

#include "reference/array.hpp"

#include <clresample/clresample.h>

namespace reference {

struct Coordinate {
    double value;
    double magnitude;  // of the terms that made it, which is what its rounding error grows with
};

// One coordinate in pixels for each spatial axis, outermost first. `pixel` indexes `destination`.
// A matrix can be asked about a place that is `moved_by` parts of a pixel from its centre.
std::vector<Coordinate> source_point(const clrs_sample& sample, const LazyArray& coordinates,
                                     const Shape& source, const Shape& destination,
                                     const Index& pixel, const std::vector<double>& moved_by = {});

// The source distance that `pixel` covers along one of its spatial axes.
double source_step(const clrs_sample& sample, const LazyArray& matrices, const Shape& source,
                   const Shape& destination, const Index& pixel, size_t axis);

}  // namespace reference
