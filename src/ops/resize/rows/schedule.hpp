// Which source rows each band loads, which outputs it makes of them, and which item takes it.
#pragma once

#include "ops/resize/pass_builder.hpp"

namespace clrs {

#include "resize/rows/parameters.h"

struct BandShape {
    int taps, rows, most_outputs, phases;
};

struct RowSpan {
    int32_t top, height;
};

// For planes that start on an even row of an image, or on an odd one, or for any with one phase.
struct Schedule {
    std::vector<int32_t> starts;  // replace the table's `first`; empty if the axis is kept
    std::vector<int32_t> words;   // Band in kernels/resize/rows/band.cl, for each phase in turn
    int bands = 0;
    bool shares_windows = false;  // some window has several outputs
};

// The source rows that each strip loads, if the bands of any schedule are taken `counts` at a time.
std::vector<RowSpan> rows_of_strips(const std::vector<Schedule>& schedules, const BandShape& shape,
                                    const std::vector<int>& counts);

// One schedule for each phase that a plane may start with. It may add a tap and a row to `shape`.
std::vector<Schedule> schedule_bands(const AxisTable& table, const std::vector<int32_t>& starts,
                                     BandShape& shape);

}  // namespace clrs
