#include "ops/resize/table_forms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace clrs {
namespace {

// Calls add(place, from) for each weight, with its places in rows of `taps` and in the table.
template <class Add>
void move_weights(const AxisTable& table, const std::vector<int32_t>& starts, size_t taps,
                  bool clamp_taps, const Add& add) {
    for (size_t i = 0; i < starts.size(); ++i) {
        for (int k = 0; k < table.count[i]; ++k) {
            const int tap = table.first[i] + k;
            const int kept = clamp_taps ? std::clamp(tap, table.lowest, table.highest) : tap;
            add(i * taps + (kept - starts[i]), i * table.taps + k);
        }
    }
}

template <class Weight>
void widen_rows(std::vector<Weight>& weights, const AxisTable& table, const Starts& starts) {
    if (weights.empty()) {
        return;
    }
    std::vector<Weight> moved(starts.first.size() * starts.taps);
    move_weights(table, starts.first, starts.taps, false,
                 [&](size_t place, size_t from) { moved[place] = weights[from]; });
    weights = std::move(moved);
}

}  // namespace

std::optional<Starts> ordered_starts(const AxisTable& table) {
    Starts starts{table.first, table.taps};
    std::vector<int32_t>& first = starts.first;
    for (size_t i = first.size() - 1; i-- > 0;) {
        first[i] = std::min(first[i], first[i + 1]);
        starts.taps = std::max(starts.taps, table.count[i] + table.first[i] - first[i]);
        if (starts.taps > table.taps + 1) {
            return std::nullopt;
        }
    }
    return starts;
}

std::vector<int32_t> weights_from(const AxisTable& table, const std::vector<int32_t>& starts,
                                  int taps, bool clamp_taps) {
    std::vector<int32_t> words(starts.size() * taps);
    // Only fixed weights can meet on one pixel.
    move_weights(table, starts, taps, clamp_taps,
                 [&](size_t place, size_t from) { words[place] += weight_word(table, from); });
    return words;
}

bool stays_in_range(const AxisTable& table) {
    const auto sums_stay_within = [&](const auto& weights, double most) {
        for (auto row = weights.begin(); row != weights.end(); row += table.taps) {
            if (*std::min_element(row, row + table.taps) < 0 ||
                std::accumulate(row, row + table.taps, 0.0) > most) {
                return false;
            }
        }
        return true;
    };
    return sums_stay_within(table.weights, 1 + 0x1p-20) &&
           sums_stay_within(table.fixed_weights, std::ldexp(1 + 0x1p-10, table.fixed_bits));
}

AxisTable as_blend(const AxisTable& table, bool fixed_point) {
    AxisTable result = table;
    if (table.kind == AxisTable::Kind::blend) {
        return result;
    }
    result.kind = AxisTable::Kind::blend;
    result.first.resize(table.length);
    for (int32_t i = 0; i < table.length; ++i) {
        result.first[i] = first_tap(table, i);
    }
    result.count.assign(table.length, 1);
    result.weights.assign(fixed_point ? 0 : table.length, 1);
    result.fixed_weights.assign(fixed_point ? table.length : 0, 1 << table.fixed_bits);
    return result;
}

std::vector<int32_t> weights_by_tap(const AxisTable& table) {
    std::vector<int32_t> by_tap(static_cast<size_t>(table.length) * table.taps);
    for (size_t i = 0; i < static_cast<size_t>(table.length); ++i) {
        for (size_t k = 0; k < static_cast<size_t>(table.taps); ++k) {
            by_tap[k * table.length + i] = weight_word(table, i * table.taps + k);
        }
    }
    return by_tap;
}

std::optional<AxisTable> with_ordered_windows(AxisTable table) {
    if (std::is_sorted(table.first.begin(), table.first.end())) {
        return table;
    }
    std::optional<Starts> starts = ordered_starts(table);
    if (!starts) {
        return std::nullopt;
    }
    widen_rows(table.weights, table, *starts);
    widen_rows(table.fixed_weights, table, *starts);
    for (size_t i = 0; i < table.first.size(); ++i) {
        table.count[i] += table.first[i] - starts->first[i];
    }
    table.first = std::move(starts->first);
    table.taps = starts->taps;
    return table;
}

}  // namespace clrs
