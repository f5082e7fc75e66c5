// Counts and tensors in the forms that kernels' parameters take.
#pragma once

#include <clresample/clresample.h>

#include <cstdint>

namespace clrs {

#include "lib/launch.h"

inline int64_t divide_up(int64_t number, int64_t by) {
    return (number + by - 1) / by;
}

inline int64_t round_up(int64_t number, int64_t multiple) {
    return divide_up(number, multiple) * multiple;
}

// The largest portion, up to `most`, that divides `count` about evenly.
inline int64_t even_portion(int64_t count, int64_t most) {
    return divide_up(count, divide_up(count, most));
}

// Of the least power of two that is not below `number`.
int ceil_log2(int64_t number);

Divider divider(int64_t value);
Step to_step(int64_t number);
Step step_along(const clrs_tensor& tensor, int axis);
int lane_bits(const clrs_tensor& tensor, int axis);

// The byte strides of every axis but `axis`, and `axis`'s between slices, or-ed together.
unsigned stride_bits_across(const clrs_tensor& tensor, int axis);

// The most channels, up to 16 bytes, that both buffers hold as aligned runs; 1 if under four.
int shared_run_length(const clrs_tensor& source, const clrs_tensor& destination, int channel_axis);

// A plain copy of the bits is right, and possible.
bool can_copy_bits(const clrs_tensor& source, const clrs_tensor& destination);

}  // namespace clrs
