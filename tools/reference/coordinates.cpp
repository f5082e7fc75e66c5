#include "reference/axis.hpp"

#include <algorithm>
#include <cmath>

namespace reference {
namespace {

using Wide = long double;

// The c of (i + c) / scale - c.
double centre(const Axis& axis) {
    if (axis.map() == CLRS_MAP_PIXEL_OFFSET) {
        return axis.resize.offset[axis.number];
    }
    return axis.map() == CLRS_MAP_ASYMMETRIC || axis.map() == CLRS_MAP_CORNERS ? 0 : 0.5;
}

template <class Real>
Real crop_coordinate(const Axis& axis, int64_t i) {
    const auto start = Real(axis.resize.roi_start[axis.number]);
    const auto end = Real(axis.resize.roi_end[axis.number]);
    const auto last = Real(axis.in - 1);
    if (axis.out == 1) {
        return (start + end) * last / 2;
    }
    return start * last + Real(i) * (end - start) * last / Real(axis.out - 1);
}

// Each formula divides once, so a coordinate that lies on a tie comes out on it.
Wide exact_coordinate(const Axis& axis, int64_t index) {
    const Wide i = index;
    const Wide n = axis.in;
    const Wide o = axis.out;
    const Wide p = axis.has_scale() ? axis.resize.scale[axis.number] : o;
    const Wide q = axis.has_scale() ? 1 : n;
    switch (axis.map()) {
        case CLRS_MAP_CORNERS:
            return i * (n - 1) / (o - 1);
        case CLRS_MAP_CORNERS_FRACTIONAL:
            return i * (n - 1) * q / (n * p - q);
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC:
            return (2 * i + 1 - o) * q / (2 * p) + (n - 1) / 2;
        case CLRS_MAP_CROP:
            return crop_coordinate<Wide>(axis, index);
        case CLRS_MAP_STEP_OFFSET:
            return i * axis.resize.step[axis.number] + axis.resize.offset[axis.number];
        case CLRS_MAP_BOX:
            return axis.box_start() + (i + 0.5L) * axis.box_length() / o - 0.5L;
        default:
            return (i + centre(axis)) * q / p - centre(axis);
    }
}

float float_corners(const Axis& axis, float i) {
    const auto n = float(axis.in - 1);
    const bool fractional = axis.map() == CLRS_MAP_CORNERS_FRACTIONAL && axis.has_scale();
    const float o = (fractional ? float(axis.in) * axis.scale<float>() : float(axis.out)) - 1;
    switch (axis.resize.arithmetic) {
        case CLRS_LIKE_ONNXRUNTIME:
            return n == o ? i : i * n / o;  // it copies what keeps its length
        case CLRS_LIKE_GGML:
            return i / (o / n);
        default:
            return i * (n / o);
    }
}

float float_symmetric(const Axis& axis, int64_t i) {
    const auto scale = axis.scale<float>();
    const float shift = float(axis.in) / 2 * (1 - float(axis.out) / (scale * float(axis.in)));
    return float(shift + (double(i) + 0.5) / scale - 0.5);
}

float float_centred(const Axis& axis, float i) {
    const auto c = float(centre(axis));
    const auto step = axis.step<float>();
    const clrs_framework like = axis.resize.arithmetic;
    if (like == CLRS_LIKE_ONNXRUNTIME || like == CLRS_LIKE_GGML) {
        return (i + c) / axis.scale<float>() - c;
    }
    if (like == CLRS_LIKE_MNN) {
        return i * step + (c * step - c);
    }
    if (like == CLRS_LIKE_TORCH && axis.blends()) {
        return std::fma(i + c, step, -c);
    }
    return (i + c) * step - c;
}

Wide float_coordinate(const Axis& axis, int64_t i) {
    switch (axis.map()) {
        case CLRS_MAP_CORNERS:
        case CLRS_MAP_CORNERS_FRACTIONAL:
            return float_corners(axis, float(i));
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC:
            return float_symmetric(axis, i);
        case CLRS_MAP_CROP:
            return crop_coordinate<float>(axis, i);
        case CLRS_MAP_STEP_OFFSET:
            return float(i) * float(axis.resize.step[axis.number]) +
                   float(axis.resize.offset[axis.number]);
        default:
            return float_centred(axis, float(i));
    }
}

// torch's antialiasing shifts by half a pixel, even where the corners are aligned.
template <class Real>
Wide torch_coordinate(const Axis& axis, int64_t i) {
    const bool shifts = axis.map() == CLRS_MAP_CORNERS && axis.resize.antialias != 0;
    const double c = shifts ? 0.5 : centre(axis);
    return (Real(i) + Real(c)) * axis.map_step<Real>() - c;
}

// LiteRT's linear kernel for i8 counts whole 1024ths of a pixel.
Wide litert_i8_coordinate(const Axis& axis, int64_t i) {
    const int64_t step = std::llround(1024 * axis.map_step<double>());
    const int64_t first = axis.map() == CLRS_MAP_HALF_PIXEL ? step / 2 - 512 : 0;
    return Wide(first + i * step) / 1024;
}

int64_t running_sum(double start, double step, int64_t i) {
    double position = start + step / 2;
    for (; i > 0; --i) {
        position += step;
    }
    return int64_t(position);
}

int64_t opencv_nearest_exact(const Axis& axis, int64_t i) {
    if (axis.opencv5) {
        return running_sum(0, double(axis.in) / double(axis.out), i);
    }
    const int64_t step = (axis.in * 65536 + axis.out / 2) / axis.out;
    return (step * i + step / 2 - axis.in % 2) / 65536;
}

int64_t litert_byte_nearest(const Axis& axis, int64_t i) {
    return i * (axis.in * 65536 / axis.out + 1) / 65536;
}

Wide rounded_coordinate(const Axis& axis, int64_t i) {
    const Wide x = coordinate(axis, i);
    const clrs_rounding rounding = axis.resize.rounding[axis.number];
    if (rounding == CLRS_ROUND_FLOOR) {
        return std::floor(x);
    }
    if (rounding == CLRS_ROUND_CEIL) {
        return std::ceil(x);
    }
    if (axis.resize.arithmetic == CLRS_LIKE_MNN) {
        return std::floor(float(x) + 0.499F);
    }
    return rounding == CLRS_ROUND_HALF_UP ? std::floor(x + 0.5L) : std::ceil(x - 0.5L);
}

bool single_output_takes_first_pixel(clrs_map map) {
    return map == CLRS_MAP_CORNERS || map == CLRS_MAP_CORNERS_FRACTIONAL ||
           map == CLRS_MAP_PYTORCH_HALF_PIXEL;
}

}  // namespace

Wide coordinate(const Axis& axis, int64_t i) {
    if ((axis.map() == CLRS_MAP_BOX && axis.resize.arithmetic != CLRS_LIKE_PILLOW) ||
        (axis.map() == CLRS_MAP_CROP && axis.resize.arithmetic != CLRS_LIKE_ONNXRUNTIME)) {
        return exact_coordinate(axis, i);
    }
    if (axis.blends() && axis.in_pipeline(CLRS_LIKE_TORCH, CLRS_U8)) {
        return torch_coordinate<double>(axis, i);
    }
    if (axis.widens_like(CLRS_LIKE_TORCH)) {
        return torch_coordinate<float>(axis, i);
    }
    if (axis.filter() == CLRS_FILTER_LINEAR && axis.in_pipeline(CLRS_LIKE_TFLITE, CLRS_I8)) {
        return litert_i8_coordinate(axis, i);
    }
    if (axis.out == 1 && single_output_takes_first_pixel(axis.map())) {
        return 0;
    }
    const double c = centre(axis);
    switch (axis.resize.arithmetic) {
        case CLRS_LIKE_EXACT:
            return exact_coordinate(axis, i);
        case CLRS_LIKE_PILLOW:
            return axis.box_start() + (double(i) + c) * axis.step<double>() - c;
        case CLRS_LIKE_OPENCV: {
            const double x = (double(i) + c) * (1 / axis.scale<double>()) - c;
            return axis.blends() && axis.weight_bits() == 0 ? double(float(x)) : x;
        }
        default:
            return float_coordinate(axis, i);
    }
}

int64_t nearest_index(const Axis& axis, int64_t i) {
    const bool half_pixel = axis.map() == CLRS_MAP_HALF_PIXEL;
    const bool litert_bytes =
        axis.in_pipeline(CLRS_LIKE_TFLITE, CLRS_U8) || axis.in_pipeline(CLRS_LIKE_TFLITE, CLRS_I8);
    Wide index = 0;
    if (litert_bytes && axis.map() == CLRS_MAP_ASYMMETRIC) {
        index = litert_byte_nearest(axis, i);
    } else if ((half_pixel || axis.map() == CLRS_MAP_BOX) &&
               axis.resize.arithmetic == CLRS_LIKE_PILLOW) {
        index = running_sum(axis.box_start(), axis.step<double>(), i);
    } else if (half_pixel && axis.resize.arithmetic == CLRS_LIKE_OPENCV) {
        index = opencv_nearest_exact(axis, i);
    } else {
        index = rounded_coordinate(axis, i);
    }
    return int64_t(std::clamp<Wide>(index, 0, axis.in - 1));
}

bool takes_fill(const Axis& axis, int64_t i) {
    if (axis.filter() == CLRS_FILTER_NONE || axis.map() != CLRS_MAP_CROP) {
        return false;
    }
    const Wide x = coordinate(axis, i);
    return x < 0 || x > axis.in - 1;
}

}  // namespace reference
