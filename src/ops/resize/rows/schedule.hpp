// Which source rows each band loads, and which outputs it makes of them.
#pragma once

#include "ops/resize/pass_builder.hpp"

namespace clrs {

#include "resize/rows/parameters.h"

// The entries of Band in kernels/resize/rows/band.cl.
struct Schedule {
    std::vector<int32_t> words;
    std::array<int, 2> bands{};  // for a plane that starts on an even row, and on an odd one
};

struct BandShape {
    int taps, rows, most_outputs, phases;
};

// `starts` replaces the table's `first`.
// With phases, there is a list of bands for each phase of an even start, and then of an odd one.
Schedule schedule_bands(const AxisTable& table, const std::vector<int32_t>& starts,
                        const BandShape& shape);

}  // namespace clrs
