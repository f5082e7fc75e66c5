// Resizing one axis after another, in float64 or in a framework's fixed point.
#pragma once

#include "reference/array.hpp"
#include "reference/axis.hpp"

namespace reference {

struct Pass {
    Axis axis;
    std::function<Taps(int64_t)> taps_of_output;
    std::function<double(double)> finish = [](double sum) { return sum; };
    std::function<double(double, double)> product = std::multiplies<>();
};

// One for each axis, in the order in which they run.
std::vector<Pass> passes(const std::vector<Axis>& axes);

// Crops the pass's axis and resizes it.
LazyArray after(const Pass& pass, LazyArray source);

}  // namespace reference
