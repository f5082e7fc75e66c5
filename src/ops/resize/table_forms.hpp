// An axis table in the forms that kernels read.
#pragma once

#include "sampling/axis_table.hpp"

#include <cstdint>
#include <cstring>
#include <vector>

namespace clrs {

inline int32_t first_tap(const AxisTable& table, int32_t index) {
    return table.kind == AxisTable::Kind::keep ? index : table.first[index];
}

// A weight of either pipeline, as the word that a kernel reads.
inline int32_t weight_word(const AxisTable& table, size_t index) {
    if (table.weights.empty()) {
        return table.fixed_weights[index];
    }
    int32_t word = 0;
    std::memcpy(&word, &table.weights[index], sizeof word);
    return word;
}

// Where each window of a blend starts, and how many taps they then need.
struct Starts {
    std::vector<int32_t> first;
    int32_t taps;
};

// With no window starting before the one ahead of it. A window that lost the zeros at its start may
// do so, and gets them back. None if the windows really run backwards, as with a flipped roi.
std::optional<Starts> ordered_starts(const AxisTable& table);

// Rows of exactly `taps` words, for windows that begin at `starts`.
std::vector<int32_t> weights_from(const AxisTable& table, const std::vector<int32_t>& starts,
                                  int taps, bool clamp_taps);

// No weight is negative, and none of their sums is enough over 1 to round a result past the range.
bool stays_in_range(const AxisTable& table);

// An axis that is kept or picked becomes a blend of one tap.
AxisTable as_blend(const AxisTable& table, bool fixed_point);

// Weight 0 of every output, then weight 1 of every output, and so on.
std::vector<int32_t> weights_by_tap(const AxisTable& table);

// The blend with its ordered_starts.
std::optional<AxisTable> with_ordered_windows(AxisTable table);

}  // namespace clrs
