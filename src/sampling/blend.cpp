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
    double error = 0;  // of each weight that is not zero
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
    return {static_cast<int32_t>(window.first + begin),
            static_cast<int32_t>(end - begin),
            weights + begin,
            total + window.lost,
            last_before_folding,
            window.error};
}

// Whether the weights' error is too small to show once they are normalised and converted.
template <class Convert>
bool converts_alike(const Taps& taps, const Convert& convert) {
    const double share = 1 / taps.total;
    bool alike = taps.total > 0.5;
    for (int32_t k = 0; k < taps.count; ++k) {
        const double weight = taps.weights[k] * share;
        const double doubt = taps.error * share * (1 + taps.count * std::abs(weight));
        alike &= weight == 0 || convert(weight - doubt) == convert(weight + doubt);
    }
    return alike;
}

// Writes row i without the zeros at its ends, and with -0 for those between. Rows are `table.taps`
// apart.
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
    std::replace(row + 1, row + count, Weight{0}, -Weight{0});
    table.first[i] = taps.first + skipped;
    table.count[i] = count;
}

// Plain linear is planned for every new picture size, so it skips the general windows. Under
// either edge rule, it equals clamping the coordinate.
template <class Visit>
void for_each_linear_row(const AxisRequest& axis, OutputRange outputs, const Visit& visit) {
    const Coordinates centres = source_coordinates(axis);
    const auto last = static_cast<double>(axis.in - 1);
    const double steps = std::ldexp(1.0, axis.weight_bits);
    for (int32_t i = outputs.begin; i < outputs.end; ++i) {
        double x = std::clamp(centres(i), 0.0, last);
        if (axis.weight_bits > 0) {
            x = std::rint(x * steps) / steps;
        }
        const auto first = static_cast<int32_t>(x);
        const std::array<double, 2> weights{1 - (x - first), x - first};
        visit(i - outputs.begin, Taps{first, 2, weights.data()});
    }
}

// Estimates serve for windows with no edge to fold, if `is_close_enough` takes them.
template <class Judge, class Visit>
void for_each_row(const AxisRequest& axis, OutputRange outputs, const Judge& is_close_enough,
                  const Visit& visit) {
    if (axis.filter == CLRS_FILTER_LINEAR && !axis.antialias) {
        for_each_linear_row(axis, outputs, visit);
        return;
    }
    Windows windows(axis);
    for (int32_t i = outputs.begin; i < outputs.end; ++i) {
        Window& window = windows.estimate(i);
        Taps taps = fold_edges(window, axis);
        const bool is_whole = static_cast<size_t>(taps.count) == window.weights.size();
        if (window.error > 0 && !(is_whole && is_close_enough(taps))) {
            taps = fold_edges(windows.at(i), axis);
        }
        visit(i - outputs.begin, taps);
    }
}

template <class Weight, class Convert>
void fill_rows(const AxisRequest& axis, OutputRange outputs, const Convert& convert,
               std::vector<Weight>& weights, AxisTable& table) {
    table.taps = static_cast<int32_t>(std::min(window_width(axis), static_cast<double>(axis.in)));
    weights.resize(table.first.size() * table.taps);
    for_each_row(
        axis, outputs, [&](const Taps& taps) { return converts_alike(taps, convert); },
        [&](int32_t row, const Taps& taps) { store_row(taps, row, convert, weights, table); });
}

double largest_torch_weight(const AxisRequest& axis, OutputRange outputs) {
    double largest = 0;
    const auto never = [](const Taps&) { return false; };
    for_each_row(axis, outputs, never, [&](int32_t, const Taps& taps) {
        // Without antialiasing torch also looks at the last pixel's weight before it adds to it.
        largest = std::max(largest, axis.antialias ? 0 : taps.last_before_folding);
        for (int32_t k = 0; k < taps.count; ++k) {
            largest = std::max(largest, taps.weights[k] / taps.total);
        }
    });
    return largest;
}

constexpr int most_fixed_bits = 22;

int bits_that_fit_int16(double weight) {
    int bits = 1;
    while (bits < most_fixed_bits && std::ldexp(weight, bits + 1) + 0.5 < 32768) {
        ++bits;
    }
    return bits;
}

// No weight of any output is above this.
double weight_ceiling(const AxisRequest& axis) {
    if (axis.filter != CLRS_FILTER_CUBIC) {
        const bool has_lobes =
            axis.filter == CLRS_FILTER_LANCZOS || axis.filter == CLRS_FILTER_MITCHELL;
        return has_lobes ? std::numeric_limits<double>::infinity() : 1;
    }
    // Within a pixel's half of the source, the usual cubics' lobes are a fifth of the rest at most.
    const Coordinates centres = source_coordinates(axis);
    const auto is_near = [&](int64_t output) {
        const double x = centres(static_cast<int32_t>(output));
        return x >= -0.5 && x <= static_cast<double>(axis.in) - 0.5;
    };
    const bool usual = axis.cubic_coefficient >= -1 && axis.cubic_coefficient <= 0;
    return usual && is_near(0) && is_near(axis.out - 1) ? 1.5
                                                        : std::numeric_limits<double>::infinity();
}

// Outputs that are cut off count too, but only until no further one could cost a bit.
int torch_weight_bits(const AxisRequest& axis) {
    const int fewest = bits_that_fit_int16(weight_ceiling(axis));
    const auto count = static_cast<int32_t>(axis.out);
    int bits = most_fixed_bits;
    for (int32_t begin = 0; begin < count && bits > fewest; begin = 2 * begin + 1) {
        const OutputRange outputs{begin, std::min(2 * begin + 1, count)};
        bits = std::min(bits, bits_that_fit_int16(largest_torch_weight(axis, outputs)));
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

void fill_fixed_rows(const AxisRequest& axis, OutputRange outputs, int bits, AxisTable& table) {
    table.fixed_bits = bits;
    const auto round_away = [one = std::ldexp(1.0, bits)](double weight) {
        const double scaled = std::clamp(weight * one, -0x1p30, 0x1p30);
        return static_cast<int32_t>(scaled + std::copysign(0.5, scaled));
    };
    fill_rows(axis, outputs, round_away, table.fixed_weights, table);
    check_sums_fit(table);
}

// `Real` holds the weights before they are rounded.
template <class Real>
void fill_two_tap_rows(const AxisRequest& axis, OutputRange outputs, int bits, AxisTable& table) {
    table.taps = 2;
    table.fixed_bits = bits;
    table.fixed_weights.resize(2 * table.first.size());
    const auto one = static_cast<Real>(1 << bits);
    Windows windows(axis);
    for (int32_t i = 0; i < outputs.size(); ++i) {
        const Window& window = windows.at(outputs.begin + i);
        const auto share = static_cast<Real>(window.weights[1]);
        table.first[i] = static_cast<int32_t>(std::clamp<int64_t>(window.first, -1, axis.in - 1));
        table.count[i] = 2;
        table.fixed_weights[2 * i] = static_cast<int32_t>(std::rint((1 - share) * one));
        table.fixed_weights[2 * i + 1] = static_cast<int32_t>(std::rint(share * one));
    }
}

}  // namespace

AxisTable blend_table(const AxisRequest& axis, OutputRange outputs, WeightFormat format) {
    AxisTable table;
    table.kind = AxisTable::Kind::blend;
    table.first.resize(outputs.size());
    table.count.resize(outputs.size());
    if (format == WeightFormat::opencv_two_taps) {
        fill_two_tap_rows<float>(axis, outputs, 11, table);
    } else if (format == WeightFormat::exact_two_taps) {
        fill_two_tap_rows<double>(axis, outputs, 8, table);
    } else if (format == WeightFormat::fixed_22_bits) {
        fill_fixed_rows(axis, outputs, most_fixed_bits, table);
    } else if (format == WeightFormat::fixed_in_int16) {
        fill_fixed_rows(axis, outputs, torch_weight_bits(axis), table);
    } else {
        const auto to_float = [](double weight) { return static_cast<float>(weight); };
        fill_rows(axis, outputs, to_float, table.weights, table);
    }
    return table;
}

}  // namespace clrs
