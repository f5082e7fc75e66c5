#include "sampling/blend.hpp"

#include "common/failure.hpp"
#include "sampling/coordinates.hpp"
#include "sampling/windows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace clrs {
namespace {

// The part of a window that lies in the source. It points into the window.
struct Taps {
    int32_t first = 0;
    int32_t count = 0;
    const double* weights = nullptr;
    double total = 1;
    double last_before_folding = 0;
};

// Moves the weight of positions outside the source onto its edge pixels, or drops it.
Taps fold_edges(Window& window, const AxisRequest& axis) {
    double* const weights = window.weights.data();
    const auto size = static_cast<int64_t>(window.weights.size());
    const int64_t begin = std::clamp<int64_t>(-window.first, 0, size);
    const int64_t end = std::clamp<int64_t>(axis.in - window.first, 0, size);
    double last_before_folding = 0;
    if (axis.edge == CLRS_EDGE_CLAMP && begin < end && end - begin < size) {
        weights[begin] += std::accumulate(weights, weights + begin, 0.0);
        last_before_folding = weights[end - 1];
        weights[end - 1] += std::accumulate(weights + end, weights + size, 0.0);
    }
    const double total = std::accumulate(weights + begin, weights + end, 0.0);
    if (total == 0) {
        // Nothing is left to renormalise this far out, so the edge pixel stands in.
        static constexpr double whole = 1;
        const int64_t edge = std::clamp<int64_t>(window.first + size / 2, 0, axis.in - 1);
        return {static_cast<int32_t>(edge), 1, &whole};
    }
    return {static_cast<int32_t>(window.first + begin), static_cast<int32_t>(end - begin),
            weights + begin, total + window.lost, last_before_folding};
}

// Writes row i without the zeros at its ends. Rows are `table.taps` apart.
template <class Weight, class Convert>
void store_row(const Taps& taps, int32_t i, const Convert& convert, std::vector<Weight>& weights,
               AxisTable& table) {
    Weight* const row = &weights[static_cast<size_t>(i) * table.taps];
    int32_t skipped = 0;
    int32_t count = 1;
    for (int32_t k = 0; k < taps.count; ++k) {
        const Weight weight = convert(taps.weights[k] / taps.total);
        if (weight != 0) {
            row[k - skipped] = weight;
            count = k - skipped + 1;
        } else if (k == skipped && k + 1 < taps.count) {
            ++skipped;
        }
    }
    table.first[i] = taps.first + skipped;
    table.count[i] = count;
}

// Plain linear is planned for every new picture size, so it skips the general windows. Under
// either edge rule, it equals clamping the coordinate.
template <class Visit>
void for_each_linear_row(const AxisRequest& axis, const Visit& visit) {
    const std::vector<double> centres = source_coordinates(axis);
    const auto last = static_cast<double>(axis.in - 1);
    for (int32_t i = 0; i < axis.out; ++i) {
        const double x = std::clamp(centres[i], 0.0, last);
        const auto first = static_cast<int32_t>(x);
        const std::array<double, 2> weights{1 - (x - first), x - first};
        visit(i, Taps{first, 2, weights.data()});
    }
}

template <class Visit>
void for_each_row(const AxisRequest& axis, const Visit& visit) {
    if (axis.filter == CLRS_FILTER_LINEAR && !axis.antialias) {
        for_each_linear_row(axis, visit);
        return;
    }
    Windows windows(axis);
    for (int32_t i = 0; i < axis.out; ++i) {
        visit(i, fold_edges(windows.at(i), axis));
    }
}

template <class Weight, class Convert>
void fill_rows(const AxisRequest& axis, const Convert& convert, std::vector<Weight>& weights,
               AxisTable& table) {
    table.taps = static_cast<int32_t>(std::min(window_width(axis), static_cast<double>(axis.in)));
    weights.resize(table.first.size() * table.taps);
    for_each_row(axis,
                 [&](int32_t i, const Taps& taps) { store_row(taps, i, convert, weights, table); });
}

double largest_torch_weight(const AxisRequest& axis) {
    double largest = 0;
    for_each_row(axis, [&](int32_t, const Taps& taps) {
        // Without antialiasing torch also looks at the last pixel's weight before it adds to it.
        largest = std::max(largest, axis.antialias ? 0 : taps.last_before_folding);
        for (int32_t k = 0; k < taps.count; ++k) {
            largest = std::max(largest, taps.weights[k] / taps.total);
        }
    });
    return largest;
}

constexpr int most_fixed_bits = 22;

int torch_weight_bits(const AxisRequest& axis) {
    const double largest = largest_torch_weight(axis);
    int bits = 1;
    while (bits < most_fixed_bits && std::ldexp(largest, bits + 1) + 0.5 < 32768) {
        ++bits;
    }
    return bits;
}

void check_sums_fit(const AxisTable& table) {
    constexpr int64_t largest = std::numeric_limits<int32_t>::max() / 256;
    for (auto row = table.fixed_weights.begin(); row != table.fixed_weights.end();
         row += table.taps) {
        const int64_t gain =
            std::accumulate(row, row + table.taps, int64_t{0},
                            [](int64_t sum, int w) { return sum + std::max(w, 0); });
        if (gain > largest) {
            fail(CLRS_UNSUPPORTED, "this filter's weights overflow the 8-bit pipeline that ",
                 "resize.integer_arithmetic names: use exact");
        }
    }
}

void fill_fixed_rows(const AxisRequest& axis, int bits, AxisTable& table) {
    table.fixed_bits = bits;
    const auto round_away = [one = std::ldexp(1.0, bits)](double weight) {
        const double scaled = std::clamp(weight * one, -0x1p30, 0x1p30);
        return static_cast<int32_t>(scaled + std::copysign(0.5, scaled));
    };
    fill_rows(axis, round_away, table.fixed_weights, table);
    check_sums_fit(table);
}

void fill_opencv_rows(const AxisRequest& axis, AxisTable& table) {
    table.taps = 2;
    table.fixed_bits = 11;
    table.fixed_weights.resize(2 * table.first.size());
    Windows windows(axis);
    for (int32_t i = 0; i < axis.out; ++i) {
        const Window& window = windows.at(i);
        const auto share = static_cast<float>(window.weights[1]);
        table.first[i] = static_cast<int32_t>(std::clamp<int64_t>(window.first, -1, axis.in - 1));
        table.count[i] = 2;
        table.fixed_weights[2 * i] = static_cast<int32_t>(std::rint((1 - share) * 2048));
        table.fixed_weights[2 * i + 1] = static_cast<int32_t>(std::rint(share * 2048));
    }
}

}  // namespace

AxisTable blend_table(const AxisRequest& axis, WeightFormat format) {
    AxisTable table;
    table.kind = AxisTable::Kind::blend;
    table.first.resize(static_cast<size_t>(axis.out));
    table.count.resize(static_cast<size_t>(axis.out));
    if (format == WeightFormat::opencv_two_taps) {
        fill_opencv_rows(axis, table);
    } else if (format == WeightFormat::fixed_22_bits) {
        fill_fixed_rows(axis, most_fixed_bits, table);
    } else if (format == WeightFormat::fixed_in_int16) {
        fill_fixed_rows(axis, torch_weight_bits(axis), table);
    } else {
        fill_rows(
            axis, [](double weight) { return static_cast<float>(weight); }, table.weights, table);
    }
    return table;
}

}  // namespace clrs
