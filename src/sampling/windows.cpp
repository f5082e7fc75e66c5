#include "sampling/windows.hpp"

#include "sampling/lanczos.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

// Far enough outside any source that moving a window there changes nothing.
constexpr double far_outside = 0x1p32;

double triangle(double t) {
    return std::max(1 - std::abs(t), 0.0);
}

double keys_cubic(double t, double a) {
    const double d = std::abs(t);
    if (d < 1) {
        return ((a + 2) * d - (a + 3)) * d * d + 1;
    }
    return d < 2 ? (((d - 5) * d + 8) * d - 4) * a : 0;
}

// The same curve as ONNX Runtime evaluates it. Renormalising at an edge magnifies its rounding.
float keys_cubic_float32(double t, double coefficient) {
    const auto d = static_cast<float>(std::abs(t));
    const auto a = static_cast<float>(coefficient);
    if (d <= 1) {
        return ((a + 2) * d - (a + 3)) * d * d + 1;
    }
    return d < 2 ? ((a * d - 5 * a) * d + 8 * a) * d - 4 * a : 0;
}

double cubic(double t, const AxisRequest& axis) {
    return axis.arithmetic == CLRS_LIKE_ONNXRUNTIME && !axis.antialias
               ? keys_cubic_float32(t, axis.cubic_coefficient)
               : keys_cubic(t, axis.cubic_coefficient);
}

// The coefficients are Pillow's, which are float32.
double hamming(double t) {
    if (t == 0 || std::abs(t) >= 1) {
        return t == 0 ? 1 : 0;
    }
    return sinc(t) * (0.54F + 0.46F * std::cos(t * pi));
}

double mitchell(double t) {
    const double d = std::abs(t);
    if (d < 1) {
        return ((21 * d - 36) * d * d + 16) / 18;
    }
    return d < 2 ? (2 - d) * (2 - d) * (8 - 7 * d) / 18 : 0;
}

double kernel_radius(const AxisRequest& axis) {
    switch (axis.filter) {
        case CLRS_FILTER_LINEAR:
        case CLRS_FILTER_HAMMING:
            return 1;
        case CLRS_FILTER_CUBIC:
        case CLRS_FILTER_MITCHELL:
            return 2;
        case CLRS_FILTER_LANCZOS:
            return axis.lanczos_lobes;
        default:
            return 0.5;
    }
}

// The exact map, moved by `sides` times the width of the box.
ExactLine box_edge(const AxisRequest& axis, double sides) {
    const ExactLine centre = exact_map(axis);
    const double stretch = filter_stretch(axis);
    if (stretch == 1 || axis.map == CLRS_MAP_STEP_OFFSET ||
        (axis.map == CLRS_MAP_CROP && stretch != axis.ratio())) {
        return centre.plus(sides * stretch, 1);
    }
    if (axis.map == CLRS_MAP_BOX) {
        return centre.plus((Exact(axis.roi_end) - axis.roi_start) * sides,
                           static_cast<double>(axis.out));
    }
    return axis.scale
               ? centre.plus(sides, *axis.scale)
               : centre.plus(sides * static_cast<double>(axis.in), static_cast<double>(axis.out));
}

}  // namespace

double window_width(const AxisRequest& axis) {
    switch (axis.filter) {
        case CLRS_FILTER_AREA:
        case CLRS_FILTER_POOL:
            return axis.two_tap_area ? 2 : std::ceil(axis.ratio()) + 1;
        case CLRS_FILTER_BOX:
            return std::ceil(filter_stretch(axis)) + 1;
        default:
            return std::ceil(2 * kernel_radius(axis) * filter_stretch(axis));
    }
}

Windows::Windows(const AxisRequest& axis)
    : axis_(axis), stretch_(filter_stretch(axis)), radius_(kernel_radius(axis) * stretch_) {
    window_.weights.resize(static_cast<size_t>(window_width(axis)));
    if (axis.filter == CLRS_FILTER_BOX && !has_float_recipe(axis)) {
        box_edges_ = BoxEdges{box_edge(axis, -0.5), box_edge(axis, 0.5)};
    } else if (!axis.averages_cells()) {
        centres_ = source_coordinates(axis);
    }
}

double Windows::centre(int32_t output) const {
    const double x = centres_(output);
    // ONNX Runtime's antialiasing measures from the edge of the first pixel, which rounds once
    // more.
    return axis_.antialias && axis_.arithmetic == CLRS_LIKE_ONNXRUNTIME
               ? static_cast<float>(x + 0.5) - 0.5
               : x;
}

template <class Weight>
void Windows::fill(double first, const Weight& weight_of) {
    window_.first = static_cast<int64_t>(std::clamp(first, -far_outside, far_outside));
    const auto start = static_cast<double>(window_.first);
    const auto count = static_cast<int32_t>(window_.weights.size());
    for (int32_t k = 0; k < count; ++k) {
        window_.weights[k] = weight_of(start + k);
    }
}

// An antialiasing framework rounds its window's bounds too. A sliver of weight past them would give
// an output a NaN that it does not have there.
Windows::Bounds Windows::bounds(double x) const {
    if (!axis_.antialias || !has_float_recipe(axis_)) {
        return {};
    }
    const auto around = [x](auto radius) {
        using Real = decltype(radius);
        const auto middle = static_cast<Real>(x + 0.5);
        return Bounds{std::floor(middle - radius + Real{0.5}),
                      std::floor(middle + radius + Real{0.5})};
    };
    switch (axis_.arithmetic) {
        case CLRS_LIKE_PILLOW:
            return around(radius_);
        case CLRS_LIKE_TORCH:
            return axis_.blends_torch_bytes() ? Bounds{} : around(static_cast<float>(radius_));
        case CLRS_LIKE_ONNXRUNTIME: {
            const float stretch = std::max(1 / static_cast<float>(1 / stretch_), 1.0F);
            return around(static_cast<float>(kernel_radius(axis_)) * stretch);
        }
        case CLRS_LIKE_GGML:
            // With corners aligned, its window stops up to one tap short.
            return axis_.map == CLRS_MAP_CORNERS
                       ? Bounds{-HUGE_VAL, std::trunc(static_cast<float>(x + radius_))}
                       : around(static_cast<float>(radius_));
        default:
            return {};
    }
}

template <class Kernel>
void Windows::convolve(int32_t output, const Kernel& kernel) {
    const double x = std::clamp(centre(output), -far_outside, far_outside);
    const double shrink = 1 / stretch_;
    fill(std::floor(x - radius_) + 1, [=](double k) { return kernel((k - x) * shrink); });
    const auto position = [this](double tap) {
        const auto size = static_cast<double>(window_.weights.size());
        const double index = std::clamp(tap - static_cast<double>(window_.first), 0.0, size);
        return window_.weights.begin() + static_cast<ptrdiff_t>(index);
    };
    const Bounds kept = bounds(x);
    std::fill(window_.weights.begin(), position(kept.begin), 0);
    std::fill(position(kept.end), window_.weights.end(), 0);
}

void Windows::exact_box(int32_t output) {
    const double last = box_edges_->right.floor(output);
    fill(box_edges_->left.floor(output) + 1, [=](double k) { return k <= last ? 1 : 0; });
}

// A box is discontinuous, so the order of operations shows. This is Pillow's.
void Windows::float_box(int32_t output) {
    const double middle = centre(output) + 0.5;
    const double shrink = 1 / stretch_;
    const double end = std::floor(middle + radius_ + 0.5);
    fill(std::floor(middle - radius_ + 0.5), [=](double k) {
        const double t = (k - middle + 0.5) * shrink;
        return k < end && t > -0.5 && t <= 0.5 ? 1 : 0;
    });
}

void Windows::overlap(int32_t output) {
    const auto edge = [this](double i) {
        return axis_.scale ? i / *axis_.scale
                           : i * static_cast<double>(axis_.in) / static_cast<double>(axis_.out);
    };
    const double left = edge(output);
    const double right = edge(output + 1);
    const double sliver = axis_.arithmetic == CLRS_LIKE_OPENCV ? 1e-3 : 0;
    window_.lost = 0;
    fill(std::floor(left), [&](double k) {
        const double covered = std::max(std::min(k + 1, right) - std::max(k, left), 0.0);
        window_.lost += covered > sliver ? 0 : covered;
        return covered > sliver ? covered : 0;
    });
}

void Windows::two_tap_area(int32_t output) {
    const double scale =
        axis_.scale.value_or(static_cast<double>(axis_.out) / static_cast<double>(axis_.in));
    const double first = std::floor(output * (1 / scale));
    const auto beyond = static_cast<float>(output + 1 - (first + 1) * scale);
    const double share = beyond <= 0 ? 0 : beyond - std::floor(beyond);
    fill(first, [=](double k) { return k == first ? 1 - share : share; });
}

void Windows::pool(int32_t output) {
    const int64_t first = output * axis_.in / axis_.out;
    const int64_t last = ((output + 1) * axis_.in - 1) / axis_.out;
    fill(static_cast<double>(first),
         [=](double k) { return k <= static_cast<double>(last) ? 1 : 0; });
}

Window& Windows::estimate(int32_t output) {
    if (axis_.filter != CLRS_FILTER_LANCZOS) {
        return at(output);
    }
    convolve(output, [lobes = axis_.lanczos_lobes](double t) { return quick_lanczos(t, lobes); });
    window_.error = quick_lanczos_error;
    return window_;
}

Window& Windows::at(int32_t output) {
    window_.error = 0;
    switch (axis_.filter) {
        case CLRS_FILTER_LINEAR:
            convolve(output, [](double t) { return triangle(t); });
            break;
        case CLRS_FILTER_CUBIC:
            convolve(output, [this](double t) { return cubic(t, axis_); });
            break;
        case CLRS_FILTER_LANCZOS:
            convolve(output, [this](double t) { return lanczos(t, axis_.lanczos_lobes); });
            break;
        case CLRS_FILTER_HAMMING:
            convolve(output, [](double t) { return hamming(t); });
            break;
        case CLRS_FILTER_MITCHELL:
            convolve(output, [](double t) { return mitchell(t); });
            break;
        case CLRS_FILTER_BOX:
            box_edges_ ? exact_box(output) : float_box(output);
            break;
        case CLRS_FILTER_AREA:
            axis_.two_tap_area ? two_tap_area(output) : overlap(output);
            break;
        default:
            pool(output);
    }
    return window_;
}

}  // namespace clrs
