// RoIAlign and crop-and-resize.
#pragma once

#include "reference/array.hpp"

#include <clresample/clresample.h>

namespace reference {

// Element `to` of the destination. `from` holds the source's channel, and its batch item unless the
// boxes name one.
double pool_bin(const clrs_sample& sample, const LazyArray& source, const LazyArray& boxes,
                const Shape& destination, Index from, const Index& to);

}  // namespace reference
