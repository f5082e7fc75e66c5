// The source pixels and weights behind one output pixel of one axis, in float64. The library
// supplies the preset's parameters and nothing else.
#pragma once

#include <clresample/clresample.hpp>

#include <cstdint>
#include <vector>

namespace clresample::bench {

struct Tap {
    std::int64_t index;
    double weight;
};
using Taps = std::vector<Tap>;

struct AxisLengths {
    std::int64_t input, output;
};

// Nearest and box jump at ties, and a framework's rounding can land on either side of one. `side`
// is -1 or +1, and says which side a coordinate that close is taken to be on.
Taps resize_taps(const clrs_resize& resize, int axis, AxisLengths lengths, std::int64_t output,
                 int side);
Taps sample_taps(const clrs_sample& sample, std::int64_t length, double coordinate, int side);

// How far float32 arithmetic may move a coordinate along an axis of `length`.
double coordinate_error(std::int64_t length);

}  // namespace clresample::bench
