// How a test describes a tensor: its type, its layout, what is unusual about it, and its values.
#pragma once

#include "reference/array.hpp"
#include "reference/elements.hpp"

#include <clresample/clresample.hpp>

#include <ostream>

namespace support {

using reference::element_type;
using reference::ElementType;
using reference::Shape;

// Flags that turn a layout into a view. Those for buffers leave an image as it is.
enum View : unsigned {
    shifted = 1,       // an odd offset or origin
    padded = 2,        // three spare elements after each row, whichever axis the rows are
    flipped = 4,       // negative strides on the channels and the last axis
    transposed = 8,    // the last two axes trade places in memory
    spaced = 16,       // a gap after every element or slice
    broadcast = 32,    // stride 0 on axis 0, for an input
    normalised = 64,   // a CL_UNORM image
    one_channel = 128  // a CL_R image of NCHW's elements, row after row
};

struct Form {
    clrs_type type = CLRS_F32;
    clrs_layout layout = CLRS_LAYOUT_NCHW;
    unsigned view = 0;
};

struct Operand {
    // An input with no values gets random ones.
    Operand(const Form& form, const Shape& shape, std::vector<double> in_array_order = {});
    Operand(const clrs_tensor& description) : tensor(description) {}

    [[nodiscard]] Shape shape() const { return {tensor.shape, tensor.shape + tensor.rank}; }
    [[nodiscard]] bool is_image() const { return tensor.storage == CLRS_IMAGE2D; }

    clresample::Tensor tensor;
    int64_t shift = 0;  // elements past an aligned address, or texels past the guard
    std::vector<double> values;
};

std::ostream& operator<<(std::ostream& out, const Operand& operand);

std::vector<double> random_values(size_t count, double low, double high, uint64_t seed = 1);

// "1x3x8x8"
std::string text(const Shape& shape, const char* separator = "x");

}  // namespace support
