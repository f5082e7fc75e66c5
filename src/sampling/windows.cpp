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

double kernel_radius(const AxisRequest& axis) {
    switch (axis.filter) {
        case CLRS_FILTER_LINEAR:
            return 1;
        case CLRS_FILTER_CUBIC:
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
    if (stretch == 1 || axis.map == CLRS_MAP_STEP_OFFSET) {
        return centre.plus(sides * stretch, 1);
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
    } else if (axis.filter <= CLRS_FILTER_BOX) {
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

template <class Kernel>
void Windows::convolve(int32_t output, const Kernel& kernel) {
    const double x = std::clamp(centre(output), -far_outside, far_outside);
    const double shrink = 1 / stretch_;
    // With corners aligned, ggml's antialiasing window stops up to one tap short.
    const bool stops_short =
        axis_.antialias && axis_.arithmetic == CLRS_LIKE_GGML && axis_.map == CLRS_MAP_CORNERS;
    fill(std::floor(x - radius_) + 1, [=](double k) { return kernel((k - x) * shrink); });
    if (stops_short) {
        const double end = std::trunc(static_cast<float>(x + radius_));
        const auto size = static_cast<double>(window_.weights.size());
        const double kept = std::clamp(end - static_cast<double>(window_.first), 0.0, size);
        std::fill(window_.weights.begin() + static_cast<ptrdiff_t>(kept), window_.weights.end(), 0);
    }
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
