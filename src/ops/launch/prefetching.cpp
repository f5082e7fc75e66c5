#include "ops/launch/prefetching.hpp"

#include "tensor/tensor.hpp"

namespace clrs {
namespace {

// Kernels count lines in floats and in 32 bits. Up to here, a float holds every multiple of 64.
constexpr uint64_t most_lines = uint64_t{1} << 30;
constexpr uint64_t exact_lines = 64;

}  // namespace

uint64_t swept_bytes(const clrs_tensor& tensor, const std::vector<int>& axes) {
    const uint64_t bytes = extent_of(tensor).bytes;
    if (is_image(tensor) || runs_backwards(tensor) || bytes > stored_bytes(tensor) / 8 * 9) {
        return 0;
    }
    int64_t outer = max_tensor_bytes;
    for (const int axis : axes) {
        if (slice_count(tensor, axis) > 1) {
            if (tensor.strides[axis] == 0 || tensor.strides[axis] > outer) {
                return 0;
            }
            outer = tensor.strides[axis];
        }
    }
    return bytes;
}

Lookahead Prefetching::lookahead(uint64_t bytes, int64_t groups) const {
    const uint64_t whole_lines = bytes / prefetched_line / exact_lines * exact_lines;
    if (lead_bytes == 0 || traffic_bytes <= lead_bytes || whole_lines > most_lines) {
        return {};
    }
    const auto lines = static_cast<float>(whole_lines);
    return {lines, lines / static_cast<float>(groups),
            lines * static_cast<float>(lead_bytes) / static_cast<float>(traffic_bytes)};
}

}  // namespace clrs
