#include "reference/sample.hpp"

#include "reference/axis.hpp"
#include "reference/boxes.hpp"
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
    if (sample.padding == CLRS_PADDING_WRAP) {
        return (int64_t(index) % length + length) % length;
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

// What holds any sample, with room for the cubic filter to overshoot.
Interval range_of_samples(const clrs_sample& sample, const LazyArray& source) {
    Interval range{HUGE_VAL, -HUGE_VAL};
    for_each_index(source.shape, [&](const Index& index) { widen(range, source.at(index)); });
    if (sample.padding == CLRS_PADDING_ZEROS) {
        widen(range, sample.fill);
    }
    const double overshoot = sample.filter == CLRS_FILTER_CUBIC ? range.high - range.low : 0;
    return {range.low - overshoot, range.high + overshoot};
}

// Empty where a coordinate is too coarse to say which part of the source it leads to.
std::optional<Interval> sample_point(const clrs_sample& sample, const LazyArray& source,
                                     const std::vector<Coordinate>& point, Index index,
                                     double slack) {
    const bool repeats = sample.padding >= CLRS_PADDING_REFLECTION;
    std::vector<double> errors;
    for (const Coordinate& x : point) {
        if (std::isnan(x.value) || (repeats && std::isinf(x.value))) {
            return Interval{not_a_number, not_a_number};
        }
        errors.push_back(std::isinf(x.value) ? 0 : slack * FLT_EPSILON * x.magnitude);
    }
    for (size_t k = 0; k < point.size(); ++k) {
        const bool stays_outside =
            std::abs(point[k].value) - errors[k] > double(source.shape[k + 2] + 2);
        if (errors[k] > 0.25 &&
            (repeats || (sample.warp == CLRS_WARP_PERSPECTIVE && !stays_outside))) {
            return std::nullopt;
        }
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

int64_t samples_for_step(double step, size_t spatial_rank) {
    const double most = spatial_rank == 2 ? 64 : 16;
    return step < 0x1p23 ? int64_t(std::clamp(std::ceil(step * (1 - 0x1p-16)), 1.0, most)) : 1;
}

// One channel of one batch item, before it is normalised.
struct Warp {
    clrs_sample sample;
    const LazyArray &source, &coordinates;
    const Shape& destination;
    double slack;
    std::optional<Interval>& anywhere;

    [[nodiscard]] Interval at(const Index& from, const Index& to,
                              const std::vector<double>& moved_by) const {
        const auto point =
            source_point(sample, coordinates, source.shape, destination, to, moved_by);
        const auto value = sample_point(sample, source, point, from, slack);
        if (!value && !anywhere) {
            anywhere = range_of_samples(sample, source);
        }
        return value ? *value : *anywhere;
    }

    [[nodiscard]] Interval mean(const Index& from, const Index& to, const Shape& counts) const {
        Interval sum{0, 0};
        for_each_index(counts, [&](const Index& place) {
            std::vector<double> moved_by(counts.size());
            for (size_t k = 0; k < counts.size(); ++k) {
                moved_by[k] = (double(place[k]) + 0.5) / double(counts[k]) - 0.5;
            }
            const Interval value = at(from, to, moved_by);
            sum = {sum.low + value.low, sum.high + value.high};
        });
        const auto count = double(element_count(counts));
        return {sum.low / count, sum.high / count};
    }

    // A step is a float32 too, so beside a whole number either count of samples is right.
    [[nodiscard]] Interval antialiased(const Index& from, const Index& to) const {
        const size_t rank = to.size() - 2;
        Shape least(rank);
        Shape choices(rank);
        for (size_t k = 0; k < rank; ++k) {
            const double step = source_step(sample, coordinates, source.shape, destination, to, k);
            least[k] = samples_for_step(step * (1 - 0x1p-18), rank);
            choices[k] = samples_for_step(step * (1 + 0x1p-18), rank) > least[k] ? 2 : 1;
        }
        Interval result{HUGE_VAL, -HUGE_VAL};
        for_each_index(choices, [&](Index counts) {
            std::transform(counts.begin(), counts.end(), least.begin(), counts.begin(),
                           std::plus<>());
            const Interval value = mean(from, to, counts);
            widen(result, value.low);
            widen(result, value.high);
        });
        return result;
    }
};

Interval finished_channel(const clrs_sample& sample, int64_t channel, Interval value) {
    const double mean = sample.mean != nullptr ? sample.mean[channel] : 0;
    const double deviation = sample.deviation != nullptr ? sample.deviation[channel] : 1;
    value = {(value.low - mean) / deviation, (value.high - mean) / deviation};
    return deviation > 0 ? value : Interval{value.high, value.low};
}

}  // namespace

std::function<Interval(const Index&)> sample(const clrs_sample& sample, LazyArray source,
                                             LazyArray coordinates, const Shape& destination,
                                             double slack) {
    return
        [=, source = std::move(source), coordinates = std::move(coordinates),
         anywhere = std::vector<std::optional<Interval>>(destination[1])](const Index& to) mutable {
            const int64_t channel = to[1];
            clrs_sample own = sample;
            own.fill = sample.channel_fill != nullptr ? sample.channel_fill[channel] : sample.fill;
            Index from = to;
            from[0] = source.shape[0] == 1 ? 0 : to[0];
            from[1] = sample.channel_order != nullptr ? sample.channel_order[channel] : channel;
            if (sample.warp >= CLRS_WARP_ROI_ALIGN) {
                const double value = pool_bin(own, source, coordinates, destination, from, to);
                return finished_channel(sample, channel, {value, value});
            }
            const Warp warp{own, source, coordinates, destination, slack, anywhere[channel]};
            return finished_channel(
                sample, channel,
                sample.antialias != 0 ? warp.antialiased(from, to) : warp.at(from, to, {}));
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
