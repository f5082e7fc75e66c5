#include "bench/taps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

namespace clresample::bench {
namespace {

double sinc(double x) {
    return x == 0 ? 1 : std::sin(M_PI * x) / (M_PI * x);
}

struct Filter {
    clrs_filter kind;
    double cubic_coefficient;
    int lobes;

    [[nodiscard]] double radius() const {
        switch (kind) {
            case CLRS_FILTER_BOX:
                return 0.5;
            case CLRS_FILTER_LINEAR:
                return 1;
            case CLRS_FILTER_CUBIC:
                return 2;
            default:
                return lobes;
        }
    }

    // For a distance within the radius.
    [[nodiscard]] double weight(double d) const {
        const double a = cubic_coefficient;
        switch (kind) {
            case CLRS_FILTER_BOX:
                return 1;
            case CLRS_FILTER_LINEAR:
                return 1 - d;
            case CLRS_FILTER_CUBIC:
                return d < 1 ? (d - 1) * ((a + 2) * d * d - d - 1)
                             : a * (d - 1) * (d - 2) * (d - 2);
            default:
                return sinc(d) * sinc(d / lobes);
        }
    }

    [[nodiscard]] Taps around(double x, double stretch) const {
        Taps taps;
        const double reach = radius() * stretch;
        for (auto k = static_cast<std::int64_t>(std::ceil(x - reach)); k <= x + reach; ++k) {
            taps.push_back({k, weight(std::abs(k - x) / stretch)});
        }
        return taps;
    }
};

double source_coordinate(const clrs_resize& resize, int axis, AxisLengths lengths, double i) {
    const double step = static_cast<double>(lengths.input) / lengths.output;
    switch (resize.map[axis]) {
        case CLRS_MAP_ASYMMETRIC:
            return i * step;
        case CLRS_MAP_HALF_PIXEL:
            return (i + 0.5) * step - 0.5;
        case CLRS_MAP_CORNERS:
        case CLRS_MAP_CORNERS_FRACTIONAL:
            return lengths.output == 1 ? 0 : i * (lengths.input - 1) / (lengths.output - 1);
        default:
            throw std::runtime_error("the check does not know map " +
                                     std::to_string(resize.map[axis]));
    }
}

// Every framework's arithmetic is exact where the ratio is a power of two.
double tie_margin(const clrs_resize& resize, int axis, AxisLengths lengths) {
    int exponent = 0;
    const bool exact =
        std::frexp(static_cast<double>(lengths.input) / lengths.output, &exponent) == 0.5;
    if (exact && resize.filter[axis] == CLRS_FILTER_NEAREST &&
        resize.rounding[axis] == CLRS_ROUND_FLOOR && resize.map[axis] != CLRS_MAP_CORNERS) {
        return 0;
    }
    // MNN rounds at 0.499, and OpenCV's nearest-exact steps in 16.16 fixed point.
    return 0.002 + coordinate_error(lengths.input) + lengths.output / 65536.0;
}

Taps nearest_tap(clrs_rounding rounding, double x) {
    const double picked = rounding == CLRS_ROUND_FLOOR  ? std::floor(x)
                          : rounding == CLRS_ROUND_CEIL ? std::ceil(x)
                                                        : std::round(x);
    return {{static_cast<std::int64_t>(picked), 1}};
}

// The pixels that an output cell touches, weighted by their overlap with it or all alike.
Taps cell_taps(AxisLengths lengths, std::int64_t output, bool by_overlap) {
    const std::int64_t start = output * lengths.input;
    const std::int64_t end = start + lengths.input;
    Taps taps;
    for (std::int64_t k = start / lengths.output; k * lengths.output < end; ++k) {
        const std::int64_t overlap =
            std::min(end, (k + 1) * lengths.output) - std::max(start, k * lengths.output);
        taps.push_back({k, by_overlap ? static_cast<double>(overlap) : 1});
    }
    return taps;
}

Taps unbounded_taps(const clrs_resize& resize, int axis, AxisLengths lengths, std::int64_t output,
                    int side) {
    const Filter filter{resize.filter[axis], resize.cubic_coefficient, resize.lanczos_lobes};
    if (filter.kind == CLRS_FILTER_AREA || filter.kind == CLRS_FILTER_POOL) {
        return cell_taps(lengths, output, filter.kind == CLRS_FILTER_AREA);
    }
    const double x = source_coordinate(resize, axis, lengths, output);
    const double nudged = x + side * tie_margin(resize, axis, lengths);
    if (filter.kind == CLRS_FILTER_NEAREST) {
        return nearest_tap(resize.rounding[axis], nudged);
    }
    const bool corners = resize.map[axis] == CLRS_MAP_CORNERS && lengths.output > 1 &&
                         resize.arithmetic == CLRS_LIKE_TORCH;
    const double step = (lengths.input - (corners ? 1.0 : 0.0)) / (lengths.output - corners);
    return filter.around(filter.kind == CLRS_FILTER_BOX ? nudged : x,
                         resize.antialias != 0 ? std::max(step, 1.0) : 1);
}

std::int64_t reflect(std::int64_t index, std::int64_t length, bool corners) {
    const std::int64_t period = corners ? std::max<std::int64_t>(2 * length - 2, 1) : 2 * length;
    const std::int64_t phase = (index % period + period) % period;
    return phase < length ? phase : period - phase - (corners ? 0 : 1);
}

void confine(Tap& tap, std::int64_t length, bool drop_outside) {
    const std::int64_t inside = std::clamp<std::int64_t>(tap.index, 0, length - 1);
    tap = {inside, drop_outside && inside != tap.index ? 0 : tap.weight};
}

}  // namespace

Taps resize_taps(const clrs_resize& resize, int axis, AxisLengths lengths, std::int64_t output,
                 int side) {
    Taps taps = unbounded_taps(resize, axis, lengths, output, side);
    double total = 0;
    for (Tap& tap : taps) {
        confine(tap, lengths.input, resize.edge == CLRS_EDGE_RENORMALIZE && taps.size() > 1);
        total += tap.weight;
    }
    for (Tap& tap : taps) {
        tap.weight /= total;
    }
    return taps;
}

Taps sample_taps(const clrs_sample& sample, std::int64_t length, double coordinate, int side) {
    Taps taps = sample.filter == CLRS_FILTER_NEAREST
                    ? nearest_tap(CLRS_ROUND_HALF_UP, coordinate + side * coordinate_error(length))
                    : Filter{sample.filter, sample.cubic_coefficient, 0}.around(coordinate, 1);
    for (Tap& tap : taps) {
        if (sample.padding == CLRS_PADDING_REFLECTION) {
            tap.index = reflect(tap.index, length, sample.align_corners != 0);
        }
        confine(tap, length, sample.padding == CLRS_PADDING_ZEROS);
    }
    return taps;
}

double coordinate_error(std::int64_t length) {
    return 4 * std::numeric_limits<float>::epsilon() * static_cast<double>(length);
}

}  // namespace clresample::bench
