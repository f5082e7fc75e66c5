// Checks that the fields of clrs_resize and clrs_sample share.
#pragma once

#include <clresample/clresample.h>

#include <cstdint>
#include <ostream>

namespace clrs {

// Names a field, or one element of an array, in a message.
struct Field {
    const char* name;
    int64_t index = -1;
};

std::ostream& operator<<(std::ostream& text, const Field& field);

void check_enum(Field field, int32_t value, int32_t last, const char* type);
void check_magnitude(Field field, double value, double largest);
void check_scale(Field field, double scale);
void check_float32(Field field, double value);

// The length of the part of `source` that is resized on one axis.
int64_t source_window_length(const clrs_resize& resize, const clrs_tensor& source, int axis);

// Of CLRS_MAP_BOX, on an axis whose source window has `length` pixels.
void check_box(const clrs_resize& resize, int axis, int64_t length);

}  // namespace clrs
