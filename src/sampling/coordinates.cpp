#include "sampling/coordinates.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

template <class Real, class Formula>
std::vector<double> tabulate(const AxisRequest& axis, const Formula& formula) {
    std::vector<double> coordinates(static_cast<size_t>(axis.out));
    const auto count = static_cast<int32_t>(axis.out);
    for (int32_t i = 0; i < count; ++i) {
        coordinates[i] = formula(static_cast<Real>(i));
    }
    return coordinates;
}

double pixel_offset(const AxisRequest& axis) {
    switch (axis.map) {
        case CLRS_MAP_HALF_PIXEL:
            return 0.5;
        case CLRS_MAP_PIXEL_OFFSET:
            return axis.offset;
        case CLRS_MAP_CORNERS:
            // torch's antialiasing takes its step from the corners, yet still shifts by half a
            // pixel.
            return axis.arithmetic == CLRS_LIKE_TORCH && axis.antialias && axis.blends() ? 0.5 : 0;
        default:
            return 0;
    }
}

// Source pixels for each output pixel.
template <class Real>
Real step_of(const AxisRequest& axis) {
    if (axis.map == CLRS_MAP_CORNERS) {
        return axis.out == 1 ? 0 : static_cast<Real>(axis.in - 1) / static_cast<Real>(axis.out - 1);
    }
    return axis.scale ? static_cast<Real>(1 / *axis.scale)
                      : static_cast<Real>(axis.in) / static_cast<Real>(axis.out);
}

// Output pixels for each source pixel.
template <class Real>
Real scale_of(const AxisRequest& axis) {
    return axis.scale ? static_cast<Real>(*axis.scale)
                      : static_cast<Real>(axis.out) / static_cast<Real>(axis.in);
}

// Nearest and antialiasing work from the product, so taking the offset off must not round again.
template <class Real>
std::vector<double> multiply(const AxisRequest& axis, Real step) {
    const auto offset = static_cast<Real>(pixel_offset(axis));
    if (axis.antialias || !axis.blends()) {
        return tabulate<Real>(axis, [=](Real i) { return double{(i + offset) * step} - offset; });
    }
    return tabulate<Real>(axis, [=](Real i) { return (i + offset) * step - offset; });
}

std::vector<double> divide(const AxisRequest& axis, float scale) {
    const auto offset = static_cast<float>(pixel_offset(axis));
    return tabulate<float>(axis, [=](float i) { return (i + offset) / scale - offset; });
}

std::vector<double> torch_coordinates(const AxisRequest& axis) {
    if (axis.blends_torch_bytes()) {
        return multiply(axis, step_of<double>(axis));
    }
    const auto step = step_of<float>(axis);
    if (axis.antialias || !axis.blends()) {
        return multiply(axis, step);
    }
    // A fused multiply-add: float64 holds the product of two float32 values exactly.
    const auto offset = static_cast<float>(pixel_offset(axis));
    return tabulate<float>(
        axis, [=](float i) { return static_cast<float>(double{i + offset} * step - offset); });
}

std::vector<double> onnxruntime_crop(const AxisRequest& axis) {
    const auto start = static_cast<float>(axis.roi_start);
    const auto end = static_cast<float>(axis.roi_end);
    const auto span = static_cast<float>(axis.in - 1);
    const auto gaps = static_cast<float>(axis.out - 1);
    if (axis.out == 1) {
        return {static_cast<float>(0.5 * (start + end) * span)};
    }
    return tabulate<float>(axis,
                           [=](float i) { return start * span + i * (end - start) * span / gaps; });
}

std::vector<double> onnxruntime_coordinates(const AxisRequest& axis) {
    const auto scale = scale_of<float>(axis);
    const auto in = static_cast<float>(axis.in);
    const auto out = static_cast<float>(axis.out);
    switch (axis.map) {
        case CLRS_MAP_CROP:
            return onnxruntime_crop(axis);
        case CLRS_MAP_CORNERS:
            return tabulate<float>(axis,
                                   [=](float i) { return i * (in - 1) / std::max(out - 1, 1.0F); });
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC: {
            const float shift = in / 2 * (1 - out / (scale * in));
            return tabulate<double>(axis, [=](double i) {
                return static_cast<float>(shift + (i + 0.5) / scale - 0.5);
            });
        }
        default:
            return divide(axis, scale);
    }
}

// LiteRT's linear kernel for i8 steps in 1024ths of a pixel.
std::vector<double> tflite_coordinates(const AxisRequest& axis) {
    if (!axis.is(CLRS_LIKE_TFLITE, CLRS_I8) || axis.filter != CLRS_FILTER_LINEAR || axis.scale ||
        axis.map == CLRS_MAP_PIXEL_OFFSET) {
        return multiply(axis, step_of<float>(axis));
    }
    const double step = std::floor(step_of<double>(axis) * 1024 + 0.5);
    const double start = axis.map == CLRS_MAP_HALF_PIXEL ? std::floor(step / 2) - 512 : 0;
    return tabulate<double>(axis, [=](double i) { return (start + i * step) / 1024; });
}

float ggml_scale(const AxisRequest& axis) {
    if (axis.map == CLRS_MAP_CORNERS && axis.in > 1 && axis.out > 1) {
        return static_cast<float>(axis.out - 1) / static_cast<float>(axis.in - 1);
    }
    return scale_of<float>(axis);
}

std::vector<double> opencv_coordinates(const AxisRequest& axis) {
    const bool corners = axis.map == CLRS_MAP_CORNERS;
    auto coordinates = multiply(axis, corners ? step_of<double>(axis) : 1 / scale_of<double>(axis));
    if (axis.blends()) {
        for (double& x : coordinates) {
            x = static_cast<float>(x);
        }
    }
    return coordinates;
}

IndexFormula mnn_formula(const AxisRequest& axis) {
    if (axis.map == CLRS_MAP_STEP_OFFSET) {
        return {static_cast<float>(axis.step), static_cast<float>(axis.offset)};
    }
    const bool inverts_scale = axis.scale && axis.map != CLRS_MAP_CORNERS;
    const float step = inverts_scale ? 1 / scale_of<float>(axis) : step_of<float>(axis);
    const auto offset = static_cast<float>(pixel_offset(axis));
    return {step, offset * step - offset};
}

std::vector<double> mnn_coordinates(const AxisRequest& axis) {
    const IndexFormula formula = mnn_formula(axis);
    return tabulate<float>(axis, [=](float i) { return i * formula.step + formula.offset; });
}

// The outputs for which `is_inside` holds, which are contiguous because every map is monotonic.
template <class Predicate>
OutputRange range_where(int64_t count, const Predicate& is_inside) {
    OutputRange range{0, count};
    while (range.end > 0 && !is_inside(range.end - 1)) {
        --range.end;
    }
    while (range.begin < range.end && !is_inside(range.begin)) {
        ++range.begin;
    }
    return range;
}

}  // namespace

bool has_float_recipe(const AxisRequest& axis) {
    switch (axis.map) {
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC:
        case CLRS_MAP_CROP:
            return axis.arithmetic == CLRS_LIKE_ONNXRUNTIME;
        case CLRS_MAP_STEP_OFFSET:
            return axis.arithmetic == CLRS_LIKE_MNN;
        case CLRS_MAP_CORNERS_FRACTIONAL:
            return false;
        default:
            return axis.arithmetic != CLRS_LIKE_EXACT;
    }
}

ExactLine exact_map(const AxisRequest& axis) {
    const auto in = static_cast<double>(axis.in);
    const auto out = static_cast<double>(axis.out);
    // The scale is p / q.
    const Exact p = axis.scale.value_or(out);
    const Exact q = axis.scale ? 1 : in;
    switch (axis.map) {
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC:
            return {q * 2, q * (1 - out) + p * (in - 1), p * 2};
        case CLRS_MAP_CORNERS:
            return {in - 1, 0, std::max(out - 1, 1.0)};
        case CLRS_MAP_CORNERS_FRACTIONAL:
            return {q * (in - 1), 0, p * in - q};
        case CLRS_MAP_CROP: {
            const Exact start = Exact(axis.roi_start) * (in - 1);
            const Exact end = Exact(axis.roi_end) * (in - 1);
            return axis.out == 1 ? ExactLine(0, start + end, 2)
                                 : ExactLine(end - start, start * (out - 1), out - 1);
        }
        case CLRS_MAP_STEP_OFFSET:
            return {axis.step, axis.offset, 1};
        default:
            return {q, (q - p) * pixel_offset(axis), p};
    }
}

std::vector<double> source_coordinates(const AxisRequest& axis) {
    switch (has_float_recipe(axis) ? axis.arithmetic : CLRS_LIKE_EXACT) {
        case CLRS_LIKE_ONNXRUNTIME:
            return onnxruntime_coordinates(axis);
        case CLRS_LIKE_TORCH:
            return torch_coordinates(axis);
        case CLRS_LIKE_TFLITE:
            return tflite_coordinates(axis);
        case CLRS_LIKE_GGML:
            return divide(axis, ggml_scale(axis));
        case CLRS_LIKE_MNN:
            return mnn_coordinates(axis);
        case CLRS_LIKE_OPENCV:
            return opencv_coordinates(axis);
        case CLRS_LIKE_PILLOW:
            return multiply(axis, step_of<double>(axis));
        default:
            return tabulate<int64_t>(
                axis, [line = exact_map(axis)](int64_t i) { return line.rounded(i); });
    }
}

std::optional<IndexFormula> float32_formula(const AxisRequest& axis) {
    if (axis.arithmetic == CLRS_LIKE_MNN && has_float_recipe(axis)) {
        return mnn_formula(axis);
    }
    if (axis.arithmetic == CLRS_LIKE_TORCH && axis.map == CLRS_MAP_ASYMMETRIC &&
        axis.rounding == CLRS_ROUND_FLOOR) {
        return IndexFormula{step_of<float>(axis), 0};
    }
    return std::nullopt;
}

double filter_stretch(const AxisRequest& axis) {
    if (!axis.antialias) {
        return 1;
    }
    double ratio = axis.ratio();
    if (axis.map == CLRS_MAP_STEP_OFFSET) {
        ratio = std::abs(axis.step);
    } else if (axis.arithmetic == CLRS_LIKE_TORCH) {
        ratio = axis.blends_torch_bytes() ? step_of<double>(axis) : step_of<float>(axis);
    } else if (axis.arithmetic == CLRS_LIKE_GGML) {
        ratio = 1 / ggml_scale(axis);
    }
    return std::max(ratio, 1.0);
}

OutputRange outputs_inside(const AxisRequest& axis) {
    if (axis.map != CLRS_MAP_CROP) {
        return {0, axis.out};
    }
    const auto last = static_cast<double>(axis.in - 1);
    if (has_float_recipe(axis)) {
        const auto x = source_coordinates(axis);
        return range_where(axis.out, [&](int64_t i) { return x[i] >= 0 && x[i] <= last; });
    }
    const ExactLine line = exact_map(axis);
    const ExactLine negated = line.negated();
    return range_where(axis.out,
                       [&](int64_t i) { return line.floor(i) >= 0 && -negated.floor(i) <= last; });
}

}  // namespace clrs
