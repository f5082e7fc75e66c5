#pragma once

#include "sampling/axis_table.hpp"
#include "sampling/quirks.hpp"

#include <clresample/clresample.h>

#include <array>

namespace clrs {

enum class Pipeline {
    floating,       // float32 throughout, the passes in any order
    fixed_point,    // u8; each pass is clamp((sum + 2^(bits - 1)) >> bits, 0, 255)
    opencv_linear,  // u8, two passes; the second is (sum of ((row >> 4) * weight >> 16) + 2) >> 2
    opencv_exact,   // u8, two passes; only the second rounds, to (sum + 2^15) >> 16
};

// These have two passes of two taps, whatever the sizes.
inline bool is_opencv(Pipeline pipeline) {
    return pipeline == Pipeline::opencv_linear || pipeline == Pipeline::opencv_exact;
}

struct ResizeTables {
    std::array<AxisTable, CLRS_MAX_RANK> axes;
    Pipeline pipeline = Pipeline::floating;
    Quantize quantize = Quantize::none;
    // The axes of Kind::blend (at most three), in the order that the integer pipelines need.
    std::vector<int> pass_order;
};

// All that the tables follow from, in a few hundred bytes whatever the lengths.
struct CheckedResize {
    std::vector<PlacedAxis> axes;  // none if the destination is empty
    Numerics numerics;
    bool has_long_axis = false;  // its one pass is linear, and a table would outweigh the tensors
    int reordered_axis = -1;
    std::vector<int32_t> channel_order;
};

// Checks every field of `resize` against the tensors' ranks, shapes and types, and the limits. The
// tensors are valid in themselves. An empty destination is checked alike.
CheckedResize check_resize(const clrs_resize& resize, const clrs_tensor& source,
                           const clrs_tensor& destination);

// Refuses nothing but weights that overflow an 8-bit pipeline.
ResizeTables build_resize_tables(const CheckedResize& resize);

}  // namespace clrs
