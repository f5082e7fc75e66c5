#include "sampling/axis_request.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/limits.hpp"
#include "sampling/names.hpp"
#include "tensor/element_type.hpp"

#include <limits>

namespace clrs {
namespace {

void read_map_parameters(const clrs_resize& resize, int axis, AxisRequest& request) {
    const auto read = [axis](const char* name, const double* values) {
        check_magnitude({name, axis}, values[axis], largest_map_parameter);
        return values[axis];
    };
    if (resize.has_scale[axis] != 0) {
        check_scale({"resize.scale", axis}, resize.scale[axis]);
        request.scale = resize.scale[axis];
    }
    if (request.map == CLRS_MAP_STEP_OFFSET) {
        request.step = read("resize.step", resize.step);
    }
    if (request.map == CLRS_MAP_STEP_OFFSET || request.map == CLRS_MAP_PIXEL_OFFSET) {
        request.offset = read("resize.offset", resize.offset);
    }
    if (request.map == CLRS_MAP_CROP) {
        request.roi_start = read("resize.roi_start", resize.roi_start);
        request.roi_end = read("resize.roi_end", resize.roi_end);
    }
}

AxisRequest read_request(const clrs_resize& resize, int axis) {
    check_enum({"resize.filter", axis}, resize.filter[axis], CLRS_FILTER_LINEAR_EXACT,
               "clrs_filter");
    check_enum({"resize.map", axis}, resize.map[axis], CLRS_MAP_BOX, "clrs_map");
    check_enum({"resize.rounding", axis}, resize.rounding[axis], CLRS_ROUND_HALF_DOWN,
               "clrs_rounding");
    AxisRequest request;
    request.filter = resize.filter[axis];
    request.map = resize.map[axis];
    request.rounding = resize.rounding[axis];
    request.cubic_coefficient = resize.cubic_coefficient;
    request.lanczos_lobes = resize.lanczos_lobes;
    request.antialias = resize.antialias != 0;
    request.edge = resize.edge;
    request.arithmetic = family_of(resize.arithmetic);
    request.nearest_adds_steps =
        request.arithmetic == CLRS_LIKE_PILLOW || resize.arithmetic == CLRS_LIKE_OPENCV5;
    request.integer_arithmetic = family_of(resize.integer_arithmetic);
    read_map_parameters(resize, axis, request);
    return request;
}

void read_box(const clrs_resize& resize, int axis, AxisRequest& request) {
    check_box(resize, axis, request.in);
    request.scale.reset();
    request.roi_start = resize.roi_start[axis];
    request.roi_end = resize.roi_end[axis];
    if (request.arithmetic == CLRS_LIKE_PILLOW) {
        // Pillow has the ends in float32, and subtracts them so.
        const auto start = static_cast<float>(request.roi_start);
        request.roi_end = double{start} + (static_cast<float>(request.roi_end) - start);
        request.roi_start = start;
    }
}

void simplify_filter(AxisRequest& axis) {
    if (axis.filter == CLRS_FILTER_LINEAR_EXACT) {
        const ElementType& type = element_type(axis.source_type);
        axis.filter = CLRS_FILTER_LINEAR;
        axis.weight_bits = type.is_integer ? 8 * static_cast<int>(type.size) : 0;
    }
}

int64_t target_window_length(const clrs_resize& resize, int64_t whole, int axis) {
    const int64_t start = resize.target_start[axis];
    const int64_t length = resize.target_length[axis];
    if (start < -longest_resized_axis || start > longest_resized_axis) {
        fail(CLRS_OVER_LIMIT, Field{"resize.target_start", axis}, " is ", start, ": the limit is ",
             longest_resized_axis, " either way");
    }
    require(length >= 0, Field{"resize.target_length", axis}, " is ", length,
            ": it cannot be negative");
    require(length > 0 || start == 0 || start < whole, Field{"resize.target_start", axis}, " is ",
            start, ", past the destination's length of ", whole);
    return length == 0 ? whole - start : length;
}

void check_length(const char* tensor, int axis, int64_t length, int64_t limit) {
    if (length > limit) {
        fail(CLRS_OVER_LIMIT, "axis ", axis, " of the ", tensor, " has length ", length,
             ": the limit is ", limit);
    }
}

// ONNX Runtime's scales are float32, so 5 * 0.6 is as whole as it can say.
bool onnxruntime_length_is_whole(const AxisRequest& axis) {
    return axis.arithmetic == CLRS_LIKE_ONNXRUNTIME &&
           static_cast<float>(*axis.scale) * static_cast<float>(axis.in) ==
               static_cast<float>(axis.out);
}

void simplify_map(AxisRequest& axis) {
    const bool single = axis.out == 1;
    if (axis.map == CLRS_MAP_PYTORCH_HALF_PIXEL) {
        axis.map = single ? CLRS_MAP_ASYMMETRIC : CLRS_MAP_HALF_PIXEL;
    } else if (axis.map == CLRS_MAP_CORNERS_FRACTIONAL) {
        if (!axis.scale || single || onnxruntime_length_is_whole(axis)) {
            axis.map = CLRS_MAP_CORNERS;
        }
    } else if (axis.map == CLRS_MAP_HALF_PIXEL_SYMMETRIC) {
        if (!axis.scale && axis.arithmetic != CLRS_LIKE_ONNXRUNTIME) {
            axis.map = CLRS_MAP_HALF_PIXEL;
        }
    } else if (axis.map == CLRS_MAP_BOX) {
        if (axis.roi_start == 0 && axis.roi_end == static_cast<double>(axis.in)) {
            axis.map = CLRS_MAP_HALF_PIXEL;
        }
    }
}

void check_combination(const AxisRequest& request, clrs_map given_map, int axis) {
    if (request.averages_cells()) {
        require(given_map == CLRS_MAP_HALF_PIXEL, Field{"resize.map", axis}, " is ", given_map,
                ", but area and pool filters take only the half-pixel map");
    }
    require(request.map != CLRS_MAP_BOX || request.filter != CLRS_FILTER_NONE,
            Field{"resize.map", axis}, " is a box, but ", Field{"resize.filter", axis}, " is none");
    if (request.map == CLRS_MAP_CORNERS_FRACTIONAL && request.in > 0) {
        require(*request.scale * static_cast<double>(request.in) > 1, Field{"resize.scale", axis},
                " is ", *request.scale, ", which leaves no room between the corners of ",
                request.in, " pixels");
    }
}

}  // namespace

bool AxisRequest::is_identity() const {
    if (filter == CLRS_FILTER_NONE) {
        return true;
    }
    if (in != out || filter == CLRS_FILTER_MITCHELL || map == CLRS_MAP_BOX) {
        return false;
    }
    const bool unscaled = scale.value_or(1) == 1;
    switch (map) {
        case CLRS_MAP_STEP_OFFSET:
            return step == 1 && offset == 0;
        case CLRS_MAP_CROP:
            return unscaled && roi_start == 0 && roi_end == 1;
        case CLRS_MAP_CORNERS:
            return unscaled || !antialias;
        default:
            return unscaled;
    }
}

PlacedAxis read_axis(const clrs_resize& resize, const clrs_tensor& source,
                     const clrs_tensor& destination, int axis) {
    constexpr int64_t longest_axis = std::numeric_limits<int32_t>::max();
    const int64_t length = destination.shape[axis];
    check_length("source", axis, source.shape[axis], longest_axis);
    check_length("destination", axis, length, longest_axis);

    AxisRequest request = read_request(resize, axis);
    request.source_type = source.type;
    request.in = source_window_length(resize, source, axis);
    request.out = target_window_length(resize, length, axis);
    if (request.map == CLRS_MAP_BOX) {
        read_box(resize, axis, request);
    }
    simplify_filter(request);
    simplify_map(request);
    check_combination(request, resize.map[axis], axis);

    AxisPlacement placement{resize.source_start[axis], resize.target_start[axis], length};
    placement.has_window =
        request.in != source.shape[axis] || request.out != length || placement.target_start != 0;
    if (placement.has_window || request.in != request.out || !request.is_identity()) {
        check_length("source", axis, request.in, longest_resized_axis);
        check_length("destination", axis, length, longest_resized_axis);
        check_length("target window", axis, request.out, longest_resized_axis);
    }
    return {request, placement};
}

}  // namespace clrs
