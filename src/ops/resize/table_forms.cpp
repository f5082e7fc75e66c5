#include "ops/resize/table_forms.hpp"

#include "ops/resize/pass_builder.hpp"

#include <algorithm>

namespace clrs {
namespace {

template <class Weight>
std::vector<Weight> move_weights(const std::vector<Weight>& weights, const AxisTable& from,
                                 const AxisTable& to, bool clamp_taps) {
    const bool same_width = from.taps == to.taps;
    std::vector<Weight> moved = weights;
    const size_t rows = weights.empty() ? 0 : to.length;
    moved.resize(rows * to.taps);
    for (size_t i = 0; i < rows; ++i) {
        if (same_width && from.first[i] == to.first[i]) {
            continue;
        }
        std::fill_n(&moved[i * to.taps], to.taps, Weight{0});
        for (int k = 0; k < from.count[i]; ++k) {
            const int tap = from.first[i] + k;
            const int kept = clamp_taps ? std::clamp(tap, from.lowest, from.highest) : tap;
            moved[i * to.taps + (kept - to.first[i])] += weights[i * from.taps + k];
        }
    }
    return moved;
}

}  // namespace

AxisTable with_taps(const AxisTable& table, int taps, bool slide) {
    AxisTable result = table;
    result.taps = taps;
    if (slide) {
        for (int32_t& first : result.first) {
            first = std::clamp(first, table.lowest, table.highest - taps + 1);
        }
    }
    result.weights = move_weights(table.weights, table, result, slide);
    result.fixed_weights = move_weights(table.fixed_weights, table, result, slide);
    result.count.assign(result.length, taps);
    return result;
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
    const std::vector<int32_t> by_output = weight_words(table);
    std::vector<int32_t> by_tap(by_output.size());
    for (size_t i = 0; i < static_cast<size_t>(table.length); ++i) {
        for (size_t k = 0; k < static_cast<size_t>(table.taps); ++k) {
            by_tap[k * table.length + i] = by_output[i * table.taps + k];
        }
    }
    return by_tap;
}

std::optional<AxisTable> with_ordered_windows(AxisTable table) {
    if (std::is_sorted(table.first.begin(), table.first.end())) {
        return table;
    }
    AxisTable result = table;
    for (size_t i = result.first.size() - 1; i-- > 0;) {
        result.first[i] = std::min(table.first[i], result.first[i + 1]);
        result.count[i] += table.first[i] - result.first[i];
        if (result.count[i] > table.taps + 1) {
            return std::nullopt;
        }
        result.taps = std::max(result.taps, result.count[i]);
    }
    result.weights = move_weights(table.weights, table, result, false);
    result.fixed_weights = move_weights(table.fixed_weights, table, result, false);
    return result;
}

}  // namespace clrs
