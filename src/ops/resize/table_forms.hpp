// An axis table in the forms that kernels read.
#pragma once

#include "sampling/axis_table.hpp"

#include <cstdint>
#include <vector>

namespace clrs {

inline int32_t first_tap(const AxisTable& table, int32_t index) {
    return table.kind == AxisTable::Kind::keep ? index : table.first[index];
}

// With rows of exactly `taps` weights. If `slide`, every window also lies within the source, which
// must have that many pixels.
AxisTable with_taps(const AxisTable& table, int taps, bool slide);

// An axis that is kept or picked becomes a blend of one tap.
AxisTable as_blend(const AxisTable& table, bool fixed_point);

// Weight 0 of every output, then weight 1 of every output, and so on.
std::vector<int32_t> weights_by_tap(const AxisTable& table);

// With no window starting before the one ahead of it. A window that lost the zeros at its start may
// do so, and gets them back. None if the windows really run backwards, as with a flipped roi.
std::optional<AxisTable> with_ordered_windows(AxisTable table);

}  // namespace clrs
