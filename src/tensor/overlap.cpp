#include "tensor/overlap.hpp"

#include "common/failure.hpp"
#include "tensor/tensor.hpp"

#include <cstdlib>

namespace clrs {
namespace {

// The bytes that a tensor covers once whole periods are left out of every address.
uint64_t width_within(const clrs_tensor& tensor, uint64_t period) {
    uint64_t width = tensor.lanes * element_size(tensor);
    for (int axis = 0; axis < tensor.rank; ++axis) {
        width += std::abs(tensor.strides[axis]) % period * (slice_count(tensor, axis) - 1);
    }
    return width;
}

}  // namespace

void check_no_self_overlap(const clrs_tensor& tensor, const char* name) {
    if (is_empty(tensor)) {
        return;
    }
    const auto strides = linear_strides(tensor);
    int64_t covered = tensor.lanes * element_size(tensor);
    for (const int axis : axes_by_stride(tensor)) {
        const int64_t stride = std::abs(strides[axis]);
        const int64_t slices = slice_count(tensor, axis);
        require(slices == 1 || stride >= covered, name, " overlaps itself: axis ", axis, " moves ",
                stride, " bytes, and the axes inside it cover ", covered);
        covered += stride * (slices - 1);
    }
}

bool are_disjoint(const clrs_tensor& a, uint64_t a_address, const clrs_tensor& b,
                  uint64_t b_address) {
    const clrs_extent a_extent = extent_of(a);
    const clrs_extent b_extent = extent_of(b);
    const uint64_t a_start = a_address - a_extent.offset;
    const uint64_t b_start = b_address - b_extent.offset;
    if (a_start + a_extent.bytes <= b_start || b_start + b_extent.bytes <= a_start) {
        return true;
    }
    for (const clrs_tensor* tensor : {&a, &b}) {
        for (const int64_t stride : tensor->strides) {
            const uint64_t period = std::abs(stride);
            if (period == 0) {
                continue;
            }
            const uint64_t a_to_b = (b_start % period + period - a_start % period) % period;
            if (width_within(a, period) <= a_to_b && a_to_b + width_within(b, period) <= period) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace clrs
