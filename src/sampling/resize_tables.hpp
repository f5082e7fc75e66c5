#pragma once

#include "sampling/axis_table.hpp"

#include <clresample/clresample.h>

#include <array>

namespace clrs {

enum class Pipeline {
    floating,       // float32 throughout, the passes in any order
    fixed_point,    // u8; each pass is clamp((sum + 2^(bits - 1)) >> bits, 0, 255)
    opencv_linear,  // u8, two passes; the second is (sum of ((row >> 4) * weight >> 16) + 2) >> 2
};

// What Pipeline::floating does to a blended integer source before it is normalised and stored.
enum class Quantize { none, nearest_even, half_up, truncate };

struct ResizeTables {
    std::array<AxisTable, CLRS_MAX_RANK> axes;
    Pipeline pipeline = Pipeline::floating;
    Quantize quantize = Quantize::none;
    // The axes of Kind::blend (at most three), in the order that the integer pipelines need.
    std::vector<int> pass_order;
};

// Checks every field of `resize` against the tensors' ranks, shapes and types, and the limits
// before anything is allocated. The tensors are valid in themselves. An empty destination is
// checked alike, and gets no tables.
ResizeTables build_resize_tables(const clrs_resize& resize, const clrs_tensor& source,
                                 const clrs_tensor& destination);

}  // namespace clrs
