#include "reference/axis.hpp"
#include "reference/elements.hpp"
#include "reference/filters.hpp"

#include <array>

namespace reference {
namespace {

double radius(const Axis& axis) {
    switch (axis.filter()) {
        case CLRS_FILTER_LINEAR:
        case CLRS_FILTER_LINEAR_EXACT:
        case CLRS_FILTER_HAMMING:
            return 1;
        case CLRS_FILTER_CUBIC:
        case CLRS_FILTER_MITCHELL:
            return 2;
        case CLRS_FILTER_LANCZOS:
            return axis.resize.lanczos_lobes;
        default:
            return 0.5;
    }
}

// ONNX Runtime's outer lobe is a float32 polynomial with terms near 8a, which loses a few bits.
double onnxruntime_cubic(float distance, float a) {
    const float t = std::abs(distance);
    float sum = 0;
    for (const float coefficient : t <= 1 ? std::array<float, 4>{a + 2, -(a + 3), 0, 1}
                                          : std::array<float, 4>{a, -5 * a, 8 * a, -4 * a}) {
        sum = sum * t + coefficient;
    }
    return t < 2 ? sum : 0;
}

double weight(const Axis& axis, double distance) {
    // The box is open on the left. Rounding must not move a pixel that lies on its rim.
    constexpr double rim = 1e-12;
    switch (axis.filter()) {
        case CLRS_FILTER_LINEAR:
        case CLRS_FILTER_LINEAR_EXACT:
            return triangle(distance);
        case CLRS_FILTER_HAMMING:
            return hamming(distance);
        case CLRS_FILTER_MITCHELL:
            return mitchell(distance);
        case CLRS_FILTER_CUBIC:
            return axis.resize.arithmetic == CLRS_LIKE_ONNXRUNTIME && axis.resize.antialias == 0
                       ? onnxruntime_cubic(float(distance), float(axis.resize.cubic_coefficient))
                       : cubic(distance, axis.resize.cubic_coefficient);
        case CLRS_FILTER_LANCZOS:
            return lanczos(distance, axis.resize.lanczos_lobes);
        default:
            return distance > rim - 0.5 && distance <= rim + 0.5 ? 1 : 0;
    }
}

double stretch(const Axis& axis) {
    double step = axis.step<double>();
    if (axis.map() == CLRS_MAP_STEP_OFFSET) {
        step = axis.resize.step[axis.number];
    } else if (axis.map() == CLRS_MAP_CROP && !axis.widens_like(CLRS_LIKE_ONNXRUNTIME)) {
        const double span = axis.resize.roi_end[axis.number] - axis.resize.roi_start[axis.number];
        step *= (std::abs(span) * double(axis.in - 1) + 1) / double(axis.in);
    } else if (axis.widens_like(CLRS_LIKE_TORCH)) {
        step = axis.map_step<double>();
    } else if (axis.widens_like(CLRS_LIKE_GGML) && axis.map() == CLRS_MAP_CORNERS) {
        step = 1 / (axis.out > 1 ? float(axis.out - 1) / float(axis.in - 1) : axis.scale<float>());
    }
    return axis.resize.antialias != 0 ? std::max(1.0, step) : 1;
}

Taps filter_taps(const Axis& axis, int64_t i) {
    long double x = coordinate(axis, i);
    if (axis.widens_like(CLRS_LIKE_ONNXRUNTIME)) {
        x = float(x + 0.5L) - 0.5L;  // it rounds the distance from the first pixel's edge
    }
    if (const int bits = axis.weight_bits()) {
        x = std::ldexp(std::nearbyint(std::ldexp(x, bits)), -bits);
    }
    const auto below = int64_t(std::floor(x));
    const auto reach = int64_t(std::ceil(radius(axis) * stretch(axis)));
    // With aligned corners, ggml's window ends up to one tap early.
    const bool ends_early = axis.widens_like(CLRS_LIKE_GGML) && axis.map() == CLRS_MAP_CORNERS;
    const int64_t last = ends_early ? int64_t(float(x + stretch(axis))) - 1 : below + reach;
    Taps result;
    for (int64_t k = below + 1 - reach; k <= last; ++k) {
        // Pillow rounds its window's start, which can leave out a sliver.
        const double start = double(x + 0.5L) - radius(axis) * stretch(axis) + 0.5;
        if (!axis.widens_like(CLRS_LIKE_PILLOW) || double(k + 1) > start) {
            result.push_back({k, weight(axis, double((k - x) / stretch(axis)))});
        }
    }
    return result;
}

Taps pillow_box_taps(const Axis& axis, int64_t i) {
    const double middle = axis.box_start() + (double(i) + 0.5) * axis.step<double>();
    const double reach = stretch(axis) / 2;
    Taps result;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): Pillow rounds this way
    for (auto k = int64_t(middle - reach + 0.5); k < int64_t(middle + reach + 0.5); ++k) {
        const double distance = (double(k) - middle + 0.5) * (1 / stretch(axis));
        result.push_back({k, distance > -0.5 && distance <= 0.5 ? 1.0 : 0.0});
    }
    return result;
}

Taps pool_taps(const Axis& axis, int64_t i) {
    Taps result;
    for (int64_t k = i * axis.in / axis.out; k * axis.out < (i + 1) * axis.in; ++k) {
        result.push_back({k, 1});
    }
    return result;
}

Taps overlap_taps(const Axis& axis, int64_t i) {
    const double from = double(i) * axis.step<double>();
    const double to = double(i + 1) * axis.step<double>();
    Taps result;
    for (auto k = int64_t(from); double(k) < to; ++k) {
        result.push_back({k, std::min(double(k + 1), to) - std::max(double(k), from)});
    }
    return result;
}

Taps opencv_growing_area_taps(const Axis& axis, int64_t i) {
    const auto scale = axis.scale<double>();
    const auto first = int64_t(double(i) * (1 / scale));
    const double beyond = float(double(i + 1) - double(first + 1) * scale);
    const double share = beyond <= 0 ? 0 : beyond - std::floor(beyond);
    return {{first, 1 - share}, {first + 1, share}};
}

Taps with_edges(const Axis& axis, const Taps& unbounded, bool drop_outside) {
    Taps result;
    double total = 0;
    for (const Tap& tap : unbounded) {
        const int64_t inside = std::clamp<int64_t>(tap.index, 0, axis.in - 1);
        if (inside == tap.index || !drop_outside) {
            result.push_back({inside, tap.weight});
            total += tap.weight;
        }
    }
    for (Tap& tap : result) {
        tap.weight /= total;
    }
    return result;
}

// OpenCV leaves out a pixel that a cell barely touches, and gives its weight to no other.
Taps without_slivers(const Axis& axis, Taps taps) {
    for (Tap& tap : taps) {
        tap.weight = tap.weight * axis.step<double>() > 1e-3 ? tap.weight : 0;
    }
    return taps;
}

}  // namespace

int Axis::weight_bits() const {
    const ElementType type = element_type(source_type);
    return filter() == CLRS_FILTER_LINEAR_EXACT && type.is_integer() ? 8 * type.bytes : 0;
}

Taps taps(const Axis& axis, int64_t i) {
    const clrs_filter filter = axis.filter();
    const clrs_framework like = axis.resize.arithmetic;
    const bool drop_outside = axis.resize.edge == CLRS_EDGE_RENORMALIZE;
    if (filter == CLRS_FILTER_NONE) {
        return {{i, 1}};
    }
    if (filter == CLRS_FILTER_NEAREST) {
        return {{nearest_index(axis, i), 1}};
    }
    if (filter == CLRS_FILTER_POOL) {
        return with_edges(axis, pool_taps(axis, i), drop_outside);
    }
    if (filter == CLRS_FILTER_AREA && like == CLRS_LIKE_OPENCV && axis.any_axis_grows) {
        return with_edges(axis, opencv_growing_area_taps(axis, i), false);
    }
    if (filter == CLRS_FILTER_AREA && like == CLRS_LIKE_OPENCV) {
        return without_slivers(axis, with_edges(axis, overlap_taps(axis, i), drop_outside));
    }
    if (filter == CLRS_FILTER_AREA) {
        return with_edges(axis, overlap_taps(axis, i), drop_outside);
    }
    if (filter == CLRS_FILTER_BOX && like == CLRS_LIKE_PILLOW) {
        return with_edges(axis, pillow_box_taps(axis, i), drop_outside);
    }
    return with_edges(axis, filter_taps(axis, i), drop_outside);
}

}  // namespace reference
