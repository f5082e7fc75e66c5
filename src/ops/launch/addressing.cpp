#include "ops/launch/addressing.hpp"

#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

bool holds_runs(const clrs_tensor& tensor, int axis, int64_t run) {
    const int64_t adjacent = axis == tensor.packed_axis ? tensor.lanes : tensor.shape[axis];
    return is_adjacent(tensor, axis) && adjacent % run == 0 &&
           stride_bits_across(tensor, axis) % (run * element_size(tensor)) == 0;
}

}  // namespace

int ceil_log2(int64_t number) {
    int bits = 0;
    while ((int64_t{1} << bits) < number) {
        ++bits;
    }
    return bits;
}

// Granlund and Montgomery's round-up method.
Divider divider(int64_t value) {
    const int shift = ceil_log2(value);
    const uint64_t excess = (uint64_t{1} << shift) - value;
    return {static_cast<unsigned>(value), static_cast<unsigned>((excess << 32) / value + 1),
            static_cast<unsigned>(shift)};
}

Step to_step(int64_t number) {
    return {static_cast<int>(number), static_cast<int>(number >> 32)};
}

Step step_along(const clrs_tensor& tensor, int axis) {
    if (is_image(tensor) || is_yuv(tensor)) {
        return {static_cast<int>(tensor.step_x[axis]), static_cast<int>(tensor.step_y[axis])};
    }
    return to_step(tensor.strides[axis] / element_size(tensor));
}

int lane_bits(const clrs_tensor& tensor, int axis) {
    return ceil_log2(lanes_on(tensor, axis));
}

unsigned stride_bits_across(const clrs_tensor& tensor, int axis) {
    int64_t bits = 0;
    for (int other = 0; other < CLRS_MAX_RANK; ++other) {
        bits |= other != axis || axis == tensor.packed_axis ? tensor.strides[other] : 0;
    }
    return static_cast<unsigned>(bits);
}

int shared_run_length(const clrs_tensor& source, const clrs_tensor& destination, int channel_axis) {
    for (int64_t run = 16 / std::max(element_size(source), element_size(destination)); run >= 4;
         run /= 2) {
        if (holds_runs(source, channel_axis, run) && holds_runs(destination, channel_axis, run)) {
            return static_cast<int>(run);
        }
    }
    return 1;
}

bool can_copy_bits(const clrs_tensor& source, const clrs_tensor& destination) {
    const bool half_image = source.type == CLRS_F16 && (is_image(source) || is_image(destination));
    return source.type == destination.type && !half_image;
}

}  // namespace clrs
