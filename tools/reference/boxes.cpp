#include "reference/boxes.hpp"

#include "reference/axis.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace reference {
namespace {

constexpr float most_samples = 512;

// The positions of a bin's samples along one axis, in the frameworks' own float32 steps. None at
// all if the box is not finite.
using Positions = std::optional<std::vector<float>>;

Positions aligned_samples(const clrs_sample& sample, float from, float to, int64_t bin,
                          int64_t bins) {
    const auto scale = float(sample.spatial_scale);
    const float offset = sample.aligned != 0 ? 0.5F : 0;
    const float start = from * scale - offset;
    const float size = (to * scale - offset) - start;
    if (!std::isfinite(size)) {
        return std::nullopt;
    }
    const float step = (sample.aligned != 0 ? size : std::max(size, 1.0F)) / float(bins);
    const float count = sample.sampling_ratio > 0 ? float(sample.sampling_ratio)
                                                  : std::clamp(std::ceil(step), 0.0F, most_samples);
    std::vector<float> positions(static_cast<size_t>(count));
    for (size_t k = 0; k < positions.size(); ++k) {
        positions[k] = start + float(bin) * step + (float(k) + 0.5F) * step / count;
    }
    return positions;
}

Positions cropped_sample(float from, float to, int64_t bin, int64_t bins, int64_t length) {
    const auto last = float(length - 1);
    const float start = bins > 1 ? from * last : 0.5F * (from + to) * last;
    const float step = bins > 1 ? (to - from) * last / float(bins - 1) : 0;
    if (!std::isfinite(start) || !std::isfinite(step)) {
        return std::nullopt;
    }
    return std::vector{start + float(bin) * step};
}

// None outside the source.
Taps taps_around(const clrs_sample& sample, double x, int64_t length) {
    const bool crops = sample.warp == CLRS_WARP_CROP_AND_RESIZE;
    const auto last = double(length - 1);
    if (x < (crops ? 0 : -1) || x > (crops ? last : last + 1)) {
        return {};
    }
    x = std::clamp(x, 0.0, last);
    if (sample.filter == CLRS_FILTER_NEAREST) {
        return {{int64_t(std::round(x)), 1}};
    }
    const double low = std::floor(x);
    const double high = crops ? std::ceil(x) : std::min(low + 1, last);
    return {{int64_t(low), 1 - (x - low)}, {int64_t(high), x - low}};
}

double largest(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), -HUGE_VAL, [](double most, double value) {
        return std::isnan(value) ? value : std::max(most, value);
    });
}

double sum(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

double pool(const clrs_sample& sample, const LazyArray& source, Index from,
            const std::vector<float>& rows, const std::vector<float>& columns) {
    const bool takes_max = sample.warp == CLRS_WARP_ROI_ALIGN && sample.pool == CLRS_POOL_MAX;
    const bool of_taps = takes_max && sample.arithmetic == CLRS_LIKE_ONNXRUNTIME;
    std::vector<double> samples;
    for (const float y : rows) {
        for (const float x : columns) {
            std::vector<double> terms;
            for (const Tap& row : taps_around(sample, y, source.shape[2])) {
                for (const Tap& column : taps_around(sample, x, source.shape[3])) {
                    from[2] = row.index;
                    from[3] = column.index;
                    terms.push_back(row.weight * column.weight * source.at(from));
                }
            }
            samples.push_back(terms.empty() ? sample.fill : of_taps ? largest(terms) : sum(terms));
        }
    }
    if (samples.empty()) {
        return sample.fill;
    }
    return takes_max ? largest(samples) : sum(samples) / double(samples.size());
}

}  // namespace

double pool_bin(const clrs_sample& sample, const LazyArray& source, const LazyArray& boxes,
                const Shape& destination, Index from, const Index& to) {
    const int64_t box = boxes.shape[0] == 1 ? 0 : to[0];
    const int64_t first = boxes.shape[1] - 4;
    if (first > 0) {
        const double batch = std::trunc(boxes.at({box, 0}));
        if (std::isnan(batch) || batch < 0 || batch >= double(source.shape[0])) {
            return sample.fill;
        }
        from[0] = int64_t(batch);
    }
    const auto positions = [&](int axis) {
        const bool crops = sample.warp == CLRS_WARP_CROP_AND_RESIZE;
        const int64_t column = first + (crops ? axis - 2 : 3 - axis);
        const auto start = float(boxes.at({box, column}));
        const auto end = float(boxes.at({box, column + 2}));
        return crops ? cropped_sample(start, end, to[axis], destination[axis], source.shape[axis])
                     : aligned_samples(sample, start, end, to[axis], destination[axis]);
    };
    const Positions rows = positions(2);
    const Positions columns = positions(3);
    return rows && columns ? pool(sample, source, from, *rows, *columns) : std::nan("");
}

}  // namespace reference
