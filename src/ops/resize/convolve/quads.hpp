// An axis table in the form of kernels/resize/convolve/quads.cl.
#pragma once

#include "ops/resize/convolve/tiles.hpp"

namespace clrs {

// Whether each weight fits in the three bytes that dot products take.
bool suits_dot_products(const AxisTable& table);

// `first`, `count` and `taps` then count quads, and each quad has four words of weights.
void count_in_quads(AxisTable& table, bool dot_products);

}  // namespace clrs
