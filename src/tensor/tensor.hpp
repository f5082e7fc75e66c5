#pragma once

#include "tensor/element_type.hpp"

#include <clresample/clresample.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace clrs {

// Kernels keep an index along one axis in an int, and add a little to it.
constexpr int64_t max_axis_length = (int64_t{1} << 31) - (1 << 16);
constexpr int64_t max_tensor_bytes = int64_t{1} << 48;

// Checks what a description says of itself; `name` is how messages call it. Returns it in the form
// that the rest of the library expects: with the axes past its rank at length 1, and no stride or
// step on an axis of one slice.
clrs_tensor checked_tensor(clrs_tensor tensor, const char* name);

// The first part of those checks: type, rank and lengths.
void check_shape(const clrs_tensor& tensor, const char* name);

inline bool is_image(const clrs_tensor& tensor) {
    return tensor.storage == CLRS_IMAGE2D;
}

// Of a checked tensor: from its binding to element 0. In bytes, or for an image x + y * 2^32.
inline uint64_t origin_offset(const clrs_tensor& tensor) {
    return static_cast<uint64_t>(tensor.planes[0].offset);
}

inline int64_t element_size(const clrs_tensor& tensor) {
    return element_type(tensor.type).size;
}

inline int64_t lanes_on(const clrs_tensor& tensor, int axis) {
    return axis == tensor.packed_axis ? tensor.lanes : 1;
}

// How many times the axis's stride is taken.
inline int64_t slice_count(const clrs_tensor& tensor, int axis) {
    return (tensor.shape[axis] + lanes_on(tensor, axis) - 1) / lanes_on(tensor, axis);
}

// With the unused lanes of the last slice.
inline int64_t stored_length(const clrs_tensor& tensor, int axis) {
    return slice_count(tensor, axis) * lanes_on(tensor, axis);
}

// Neighbours along the axis are neighbours in a buffer, at least within a slice.
inline bool is_adjacent(const clrs_tensor& tensor, int axis) {
    return !is_image(tensor) &&
           (axis == tensor.packed_axis || tensor.strides[axis] == element_size(tensor));
}

// Some element of a buffer lies before element 0.
inline bool runs_backwards(const clrs_tensor& buffer) {
    return *std::min_element(buffer.strides, buffer.strides + buffer.rank) < 0;
}

bool is_empty(const clrs_tensor& tensor);

// Unused lanes count.
uint64_t stored_bytes(const clrs_tensor& tensor);

clrs_extent extent_of(const clrs_tensor& tensor);

// In bytes; for an image, as its texels lie row after row.
std::array<int64_t, CLRS_MAX_RANK> linear_strides(const clrs_tensor& tensor);

// All five axes, from the shortest stride up; those of length 1 come last.
std::vector<int> axes_by_stride(const clrs_tensor& tensor);

// As "1x3x224x224".
std::string shape_text(const clrs_tensor& tensor);

}  // namespace clrs
