#include "sampling/field_checks.hpp"

#include "common/failure.hpp"
#include "sampling/limits.hpp"

#include <cmath>
#include <limits>

namespace clrs {

std::ostream& operator<<(std::ostream& text, const Field& field) {
    text << field.name;
    return field.index < 0 ? text : text << '[' << field.index << ']';
}

void check_enum(Field field, int32_t value, int32_t last, const char* type) {
    require(value >= 0 && value <= last, field, " is ", value, ", which is no ", type);
}

void check_magnitude(Field field, double value, double largest) {
    require(std::isfinite(value), field, " is ", value, ": it must be finite");
    if (std::abs(value) > largest) {
        fail(CLRS_OVER_LIMIT, field, " is ", value, ": the limit is ", largest, " either way");
    }
}

void check_scale(Field field, double scale) {
    require(std::isfinite(scale) && scale > 0, field, " is ", scale,
            ": it must be positive and finite");
    constexpr double least = 1 / largest_map_parameter;
    if (scale < least || scale > largest_map_parameter) {
        fail(CLRS_OVER_LIMIT, field, " is ", scale, ": the limits are ", least, " and ",
             largest_map_parameter);
    }
}

void check_float32(Field field, double value) {
    require(std::abs(value) <= std::numeric_limits<float>::max(), field, " is ", value,
            ": it must be finite in float32");
}

int64_t source_window_length(const clrs_resize& resize, const clrs_tensor& source, int axis) {
    const int64_t whole = source.shape[axis];
    const int64_t start = resize.source_start[axis];
    const int64_t length = resize.source_length[axis];
    require(start == 0 || (start > 0 && start < whole), Field{"resize.source_start", axis}, " is ",
            start, ", outside the source's length of ", whole);
    require(length >= 0 && length <= whole - start, Field{"resize.source_length", axis}, " is ",
            length, ", but the source has ", whole - start, " from index ", start);
    return length == 0 ? whole - start : length;
}

void check_box(const clrs_resize& resize, int axis, int64_t length) {
    const double start = resize.roi_start[axis];
    const double end = resize.roi_end[axis];
    // Pillow takes an end that only rounds to the length, as a computed box's may.
    require(start >= 0 && start <= end && static_cast<float>(end) <= static_cast<float>(length),
            "the box on axis ", axis, " is from ", start, " to ", end,
            ": it must run forwards, within the source's 0 to ", length);
}

}  // namespace clrs
