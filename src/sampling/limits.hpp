// The limits that docs/frameworks.md states.
#pragma once

#include <cstdint>

namespace clrs {

constexpr int64_t longest_resized_axis = int64_t{1} << 26;
constexpr int64_t most_taps = 65536;
constexpr int64_t most_table_entries = int64_t{1} << 27;
constexpr int most_blended_axes = 3;

// Bounds a scale, its reciprocal, a step, an offset and a roi, so that no recipe overflows float32.
constexpr double largest_map_parameter = 1e9;
constexpr double largest_cubic_coefficient = 100;

// Those that docs/sampling.md states: samples along each axis of one output.
constexpr int most_bin_samples = 512;
constexpr int most_antialias_samples(int spatial_rank) {
    return spatial_rank == 2 ? 64 : 16;
}

}  // namespace clrs
