#include "sampling/coordinates.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

template <class Real, class Formula>
Coordinates by_formula(const Formula& formula) {
    return [formula](int32_t i) -> double { return formula(static_cast<Real>(i)); };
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
Coordinates multiply(const AxisRequest& axis, Real step) {
    const auto offset = static_cast<Real>(pixel_offset(axis));
    if (axis.antialias || !axis.blends()) {
        return by_formula<Real>([=](Real i) { return double{(i + offset) * step} - offset; });
    }
    return by_formula<Real>([=](Real i) { return (i + offset) * step - offset; });
}

Coordinates divide(const AxisRequest& axis, float scale) {
    const auto offset = static_cast<float>(pixel_offset(axis));
    return by_formula<float>([=](float i) { return (i + offset) / scale - offset; });
}

Coordinates torch_coordinates(const AxisRequest& axis) {
    if (axis.blends_torch_bytes()) {
        return multiply(axis, step_of<double>(axis));
    }
    const auto step = step_of<float>(axis);
    if (axis.antialias || !axis.blends()) {
        return multiply(axis, step);
    }
    // A fused multiply-add: float64 holds the product of two float32 values exactly.
    const auto offset = static_cast<float>(pixel_offset(axis));
    return by_formula<float>(
        [=](float i) { return static_cast<float>(double{i + offset} * step - offset); });
}

Coordinates onnxruntime_crop(const AxisRequest& axis) {
    const auto start = static_cast<float>(axis.roi_start);
    const auto end = static_cast<float>(axis.roi_end);
    const auto span = static_cast<float>(axis.in - 1);
    const auto gaps = static_cast<float>(axis.out - 1);
    if (axis.out == 1) {
        return [=](int32_t) { return static_cast<float>(0.5 * (start + end) * span); };
    }
    return by_formula<float>(
        [=](float i) { return start * span + i * (end - start) * span / gaps; });
}

Coordinates onnxruntime_coordinates(const AxisRequest& axis) {
    const auto scale = scale_of<float>(axis);
    const auto in = static_cast<float>(axis.in);
    const auto out = static_cast<float>(axis.out);
    switch (axis.map) {
        case CLRS_MAP_CROP:
            return onnxruntime_crop(axis);
        case CLRS_MAP_CORNERS:
            return by_formula<float>(
                [=](float i) { return i * (in - 1) / std::max(out - 1, 1.0F); });
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC: {
            const float shift = in / 2 * (1 - out / (scale * in));
            return by_formula<double>(
                [=](double i) { return static_cast<float>(shift + (i + 0.5) / scale - 0.5); });
        }
        default:
            return divide(axis, scale);
    }
}

// LiteRT's linear kernel for i8 steps in 1024ths of a pixel.
Coordinates tflite_coordinates(const AxisRequest& axis) {
    if (!axis.is(CLRS_LIKE_TFLITE, CLRS_I8) || axis.filter != CLRS_FILTER_LINEAR || axis.scale ||
        axis.map == CLRS_MAP_PIXEL_OFFSET) {
        return multiply(axis, step_of<float>(axis));
    }
    const double step = std::floor(step_of<double>(axis) * 1024 + 0.5);
    const double start = axis.map == CLRS_MAP_HALF_PIXEL ? std::floor(step / 2) - 512 : 0;
    return by_formula<double>([=](double i) { return (start + i * step) / 1024; });
}

float ggml_scale(const AxisRequest& axis) {
    if (axis.map == CLRS_MAP_CORNERS && axis.in > 1 && axis.out > 1) {
        return static_cast<float>(axis.out - 1) / static_cast<float>(axis.in - 1);
    }
    return scale_of<float>(axis);
}

Coordinates opencv_coordinates(const AxisRequest& axis) {
    const bool corners = axis.map == CLRS_MAP_CORNERS;
    auto coordinates = multiply(axis, corners ? step_of<double>(axis) : 1 / scale_of<double>(axis));
    if (!axis.blends() || axis.weight_bits > 0) {
        return coordinates;
    }
    return [coordinates](int32_t i) { return static_cast<float>(coordinates(i)); };
}

Coordinates pillow_coordinates(const AxisRequest& axis) {
    if (axis.map != CLRS_MAP_BOX) {
        return multiply(axis, step_of<double>(axis));
    }
    return by_formula<double>([start = axis.roi_start, step = axis.ratio()](double i) {
        return start + (i + 0.5) * step - 0.5;
    });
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

Coordinates mnn_coordinates(const AxisRequest& axis) {
    const IndexFormula formula = mnn_formula(axis);
    return by_formula<float>([=](float i) { return i * formula.step + formula.offset; });
}

// The first output of `range` for which `holds` does, given that it then holds for the rest.
template <class Predicate>
int32_t first_where(OutputRange range, const Predicate& holds) {
    while (range.begin < range.end) {
        const int32_t middle = range.begin + range.size() / 2;
        if (holds(middle)) {
            range.end = middle;
        } else {
            range.begin = middle + 1;
        }
    }
    return range.begin;
}

enum class Side { before, inside, after };

// Every map is monotonic, so the outputs change sides at most twice.
template <class SideOf>
OutputRange range_inside(int32_t count, const SideOf& side_of) {
    const Side start = side_of(0);
    const int32_t begin = first_where(
        {0, count}, [&](int32_t i) { return start == Side::inside || side_of(i) != start; });
    const int32_t end =
        first_where({begin, count}, [&](int32_t i) { return side_of(i) != Side::inside; });
    return begin < end ? OutputRange{begin, end} : OutputRange{};
}

}  // namespace

bool has_float_recipe(const AxisRequest& axis) {
    switch (axis.map) {
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC:
        case CLRS_MAP_CROP:
            return axis.arithmetic == CLRS_LIKE_ONNXRUNTIME;
        case CLRS_MAP_STEP_OFFSET:
            return axis.arithmetic == CLRS_LIKE_MNN;
        case CLRS_MAP_BOX:
            return axis.arithmetic == CLRS_LIKE_PILLOW;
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
        case CLRS_MAP_BOX: {
            const Exact length = Exact(axis.roi_end) - axis.roi_start;
            return {length * 2, length + (Exact(axis.roi_start) * 2 - 1) * out, 2 * out};
        }
        default:
            return {q, (q - p) * pixel_offset(axis), p};
    }
}

Coordinates source_coordinates(const AxisRequest& axis) {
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
            return pillow_coordinates(axis);
        default:
            return by_formula<int64_t>(
                [line = exact_map(axis)](int64_t i) { return line.rounded(i); });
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
    } else if (axis.map == CLRS_MAP_CROP) {
        // ONNX specifies the whole source's ratio, however little of it the roi spans.
        const auto in = static_cast<double>(axis.in);
        const double pixels = std::abs(axis.roi_end - axis.roi_start) * (in - 1) + 1;
        ratio *= axis.arithmetic == CLRS_LIKE_ONNXRUNTIME ? 1 : pixels / in;
    } else if (axis.arithmetic == CLRS_LIKE_TORCH && axis.map != CLRS_MAP_BOX) {
        ratio = axis.blends_torch_bytes() ? step_of<double>(axis) : step_of<float>(axis);
    } else if (axis.arithmetic == CLRS_LIKE_GGML && axis.map != CLRS_MAP_BOX) {
        ratio = 1 / ggml_scale(axis);
    }
    return std::max(ratio, 1.0);
}

OutputRange outputs_inside(const AxisRequest& axis) {
    const auto count = static_cast<int32_t>(axis.out);
    if (axis.map != CLRS_MAP_CROP) {
        return {0, count};
    }
    const auto side = [last = static_cast<double>(axis.in - 1)](double down, double up) {
        return down < 0 ? Side::before : up > last ? Side::after : Side::inside;
    };
    if (has_float_recipe(axis)) {
        const Coordinates x = source_coordinates(axis);
        return range_inside(count, [&](int32_t i) { return side(x(i), x(i)); });
    }
    const ExactLine line = exact_map(axis);
    const ExactLine negated = line.negated();
    return range_inside(count, [&](int32_t i) { return side(line.floor(i), -negated.floor(i)); });
}

}  // namespace clrs
