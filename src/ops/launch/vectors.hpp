// What both CPU kernels ask of tensors and of a launch.
#pragma once

#include "lib/vectors.h"
#include "ops/launch/builder.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

constexpr int vector_lanes = LANES;

inline bool fits_vectors(const clrs_tensor& tensor) {
    return !is_image(tensor) && element_size(tensor) <= 4;
}

// In elements. Within a slice if the axis is packed.
inline int64_t element_step(const clrs_tensor& tensor, int axis) {
    const bool adjacent = axis == tensor.packed_axis || tensor.shape[axis] == 1;
    return adjacent ? 1 : tensor.strides[axis] / element_size(tensor);
}

// The most channels that neither tensor breaks into slices; 0 if their slices differ.
inline int64_t unbroken_channels(const clrs_tensor& source, const clrs_tensor& destination,
                                 int axis) {
    if (source.packed_axis < 0 && destination.packed_axis < 0) {
        return destination.shape[axis];
    }
    const int64_t from = lanes_on(source, axis);
    const int64_t to = lanes_on(destination, axis);
    return from == to || std::min(from, to) == 1 ? std::max(from, to) : 0;
}

// From one slice of `channels` to the next.
inline Step slice_step(const clrs_tensor& tensor, int axis, int64_t channels) {
    return to_step(tensor.strides[axis] / element_size(tensor) *
                   (channels / lanes_on(tensor, axis)));
}

// Enough for threads that start late or run slowly not to hold up the rest.
inline int64_t items_wanted(const Target& target) {
    return 4 * static_cast<int64_t>(target.device.compute_units);
}

}  // namespace clrs
