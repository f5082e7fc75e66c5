// Which source rows each band loads, which outputs it makes of them, and which item takes it.
#pragma once

#include "ops/resize/pass_builder.hpp"

namespace clrs {

#include "resize/rows/parameters.h"

struct BandShape {
    int taps, rows, most_outputs, phases;
};

// For planes that start on an even row of an image, or on an odd one, or for any with one phase.
struct Schedule {
    std::vector<int32_t> starts;  // replace the table's `first`; empty if the axis is kept
    std::vector<int32_t> words;   // Band in kernels/resize/rows/band.cl, for each phase in turn
    std::vector<int32_t> tops;    // each band's first step, and then the number of steps

    [[nodiscard]] int bands() const { return static_cast<int>(tops.size()) - 1; }

    // Up to `most`, such that the strips are about even and none has over `most_steps`.
    [[nodiscard]] int bands_in_strip(int most, int most_steps) const;
    [[nodiscard]] std::vector<int32_t> tops_of_strips(int bands_in_each) const;
};

// One schedule for each phase that a plane may start with. It may add a tap and a row to `shape`.
std::vector<Schedule> schedule_bands(const AxisTable& table, const std::vector<int32_t>& starts,
                                     BandShape& shape);

}  // namespace clrs
