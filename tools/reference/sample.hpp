#pragma once

#include "reference/array.hpp"

#include <clresample/clresample.h>

namespace reference {

struct Interval {
    double low;
    double high;
};

// A device works out coordinates in float32, so each may be off by `slack` times the float32
// epsilon of the largest term in it. The bounds hold the results of all such coordinates.
// Batch indices that lie beside their boxes are given as the boxes' first column.
Bounds sample(const clrs_sample& sample, const Array& source, const Array& coordinates,
              const Shape& destination, double slack);

// The same for single outputs. The arrays that `sample` points to must outlive the result.
std::function<Interval(const Index&)> sample(const clrs_sample& sample, LazyArray source,
                                             LazyArray coordinates, const Shape& destination,
                                             double slack);

Bounds affine_grid(const clrs_sample& sample, const Array& matrices, const Shape& grid,
                   double slack);

}  // namespace reference
