// The host's copy of a buffer or image: one tensor, with guard bytes or texels all around it.
#pragma once

#include "support/operand.hpp"

namespace support {

// NaN in every float type, so that a read outside an input shows even under a weight of 0.
constexpr unsigned char input_poison = 0xff;
// Finite and far from any result, so that an element left unwritten shows even beside NaN.
constexpr unsigned char output_poison = 0x7b;

class Block {
public:
    // An image with no guard has exactly its tensor's extent, as clrs_run wants it.
    Block(const Operand& operand, unsigned char poison, bool guard_images = true);

    [[nodiscard]] const clrs_tensor& tensor() const { return tensor_; }
    [[nodiscard]] const ElementType& type() const { return element_type(tensor_.type); }
    [[nodiscard]] Shape shape() const { return {tensor_.shape, tensor_.shape + tensor_.rank}; }
    [[nodiscard]] bool is_image() const { return tensor_.storage == CLRS_IMAGE2D; }

    // Where element [0, 0, ...] is. `object` is left empty.
    [[nodiscard]] const clrs_memory& origin() const { return origin_; }
    [[nodiscard]] size_t width() const { return width_; }
    [[nodiscard]] size_t height() const { return height_; }

    // An index may run on into the unused lanes of the last slice.
    [[nodiscard]] size_t address(const reference::Index& index) const;
    [[nodiscard]] uint64_t bits(const reference::Index& index) const;
    void set_bits(const reference::Index& index, uint64_t value);

    [[nodiscard]] reference::Array values() const;
    void set_values(const std::vector<double>& in_array_order);

    // Empty if the unused lanes are zero and every byte outside the tensor still holds the poison.
    [[nodiscard]] std::string damage_around() const;

    std::vector<unsigned char> bytes;

private:
    void lay_out_buffer(int64_t shift);
    void lay_out_image(int64_t margin);

    clrs_tensor tensor_;
    unsigned char poison_;
    clrs_memory origin_{};
    size_t width_ = 0;
    size_t height_ = 0;
};

}  // namespace support
