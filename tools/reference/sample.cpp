#include "reference/sample.hpp"

#include "reference/axis.hpp"
#include "reference/filters.hpp"
#include "reference/warps.hpp"

#include <array>
#include <cfloat>
#include <limits>
#include <optional>

namespace reference {
namespace {

constexpr int64_t outside = -1;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Mirrors about the centres of the end pixels with corners, and about their rims without.
double reflected(const clrs_sample& sample, double x, int64_t length) {
    const double rim = sample.align_corners != 0 ? 0 : 0.5;
    const double span = double(length - 1) + 2 * rim;
    if (span == 0) {
        return 0;
    }
    const double phase = std::fmod(std::abs(x + rim), 2 * span);
    return std::clamp(std::min(phase, 2 * span - phase) - rim, 0.0, double(length - 1));
}

int64_t padded_index(const clrs_sample& sample, double index, int64_t length) {
    if (sample.padding == CLRS_PADDING_REFLECTION) {
        return int64_t(reflected(sample, index, length));
    }
    const double inside = std::clamp(index, 0.0, double(length - 1));
    return inside == index || sample.padding == CLRS_PADDING_BORDER ? int64_t(inside) : outside;
}

Taps taps_at(const clrs_sample& sample, double x, int64_t length) {
    x = std::clamp(x, -1e15, 1e15);
    if (sample.filter == CLRS_FILTER_NEAREST) {
        const bool folds_first =
            sample.padding == CLRS_PADDING_REFLECTION && sample.arithmetic != CLRS_LIKE_ONNXRUNTIME;
        const double index = std::nearbyint(folds_first ? reflected(sample, x, length) : x);
        return {{padded_index(sample, index, length), 1}};
    }
    const int reach = sample.filter == CLRS_FILTER_LINEAR ? 1 : 2;
    Taps result;
    result.reserve(2 * reach);
    for (int k = 1 - reach; k <= reach; ++k) {
        const double index = std::floor(x) + k;
        result.push_back(
            {padded_index(sample, index, length),
             reach == 1 ? triangle(index - x) : cubic(index - x, sample.cubic_coefficient)});
    }
    return result;
}

// Blends along the spatial axes from `axis` on; `index` holds the axes before it.
double blend(const clrs_sample& sample, const LazyArray& source, const std::vector<Taps>& point,
             Index& index, size_t axis) {
    if (axis == index.size()) {
        return source.at(index);
    }
    double sum = 0;
    for (const Tap& tap : point[axis - 2]) {
        index[axis] = tap.index;
        sum += tap.weight *
               (tap.index == outside ? sample.fill : blend(sample, source, point, index, axis + 1));
    }
    return sum;
}

void widen(Interval& interval, double value) {
    interval = {std::min(value, interval.low), std::max(value, interval.high)};
}

// What holds any sample inside the source, with room for the cubic filter to overshoot.
Interval range_of_samples(const clrs_sample& sample, const LazyArray& source) {
    Interval range{HUGE_VAL, -HUGE_VAL};
    for_each_index(source.shape, [&](const Index& index) { widen(range, source.at(index)); });
    const double overshoot = sample.filter == CLRS_FILTER_CUBIC ? range.high - range.low : 0;
    return {range.low - overshoot, range.high + overshoot};
}

// Empty where a coordinate is too coarse to say which part of the source it reflects into.
std::optional<Interval> sample_point(const clrs_sample& sample, const LazyArray& source,
                                     const std::vector<Coordinate>& point, Index index,
                                     double slack) {
    const bool reflects = sample.padding == CLRS_PADDING_REFLECTION;
    std::vector<double> errors;
    for (const Coordinate& x : point) {
        if (std::isnan(x.value) || (reflects && std::isinf(x.value))) {
            return Interval{not_a_number, not_a_number};
        }
        errors.push_back(std::isinf(x.value) ? 0 : slack * FLT_EPSILON * x.magnitude);
    }
    if (reflects && *std::max_element(errors.begin(), errors.end()) > 0.25) {
        return std::nullopt;
    }
    std::vector<std::array<Taps, 3>> trials(point.size());
    for (size_t k = 0; k < point.size(); ++k) {
        const auto taps = [&](double x) { return taps_at(sample, x, source.shape[k + 2]); };
        const double low = point[k].value - errors[k];
        const double high = point[k].value + errors[k];
        // Linear sampling has a kink at each pixel, so an extreme may lie on one.
        trials[k] = {taps(low), taps(high),
                     taps(std::clamp(std::round(point[k].value), low, high))};
    }
    Interval result{HUGE_VAL, -HUGE_VAL};
    std::vector<Taps> moved(point.size());
    for_each_index(Shape(point.size(), 3), [&](const Index& choice) {
        for (size_t k = 0; k < point.size(); ++k) {
            moved[k] = trials[k].at(choice[k]);
        }
        widen(result, blend(sample, source, moved, index, 2));
    });
    return result;
}

}  // namespace

std::function<Interval(const Index&)> sample(const clrs_sample& sample, LazyArray source,
                                             LazyArray coordinates, const Shape& destination,
                                             double slack) {
    return [=, source = std::move(source), coordinates = std::move(coordinates),
            anywhere = std::optional<Interval>()](const Index& index) mutable {
        const auto point = source_point(sample, coordinates, source.shape, destination, index);
        const auto value = sample_point(sample, source, point, index, slack);
        if (!value && !anywhere) {
            anywhere = range_of_samples(sample, source);
        }
        return value ? *value : *anywhere;
    };
}

Bounds sample(const clrs_sample& sample, const Array& source, const Array& coordinates,
              const Shape& destination, double slack) {
    const auto at =
        reference::sample(sample, as_lazy(source), as_lazy(coordinates), destination, slack);
    Bounds result{Array(destination), Array(destination)};
    for_each_index(destination, [&](const Index& index) {
        const Interval value = at(index);
        result.low[index] = value.low;
        result.high[index] = value.high;
    });
    return result;
}

}  // namespace reference
