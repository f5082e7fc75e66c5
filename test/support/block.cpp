#include "support/block.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace support {
namespace {

using reference::for_each_index;
using reference::Index;

constexpr int64_t guard_bytes = 256;
constexpr int64_t guard_texels = 2;

// How far the slices lie before and after the first one, in the units of `steps`.
struct Reach {
    int64_t before = 0;
    int64_t after = 0;
};

int64_t slice(const clrs_tensor& tensor, int axis, int64_t i) {
    return axis == tensor.packed_axis ? i / tensor.lanes : i;
}

Reach reach(const clrs_tensor& tensor, const int64_t* steps) {
    Reach result;
    for (int axis = 0; axis < tensor.rank; ++axis) {
        const int64_t last = slice(tensor, axis, std::max<int64_t>(tensor.shape[axis] - 1, 0));
        (steps[axis] < 0 ? result.before : result.after) += last * std::abs(steps[axis]);
    }
    return result;
}

int64_t distance(const clrs_tensor& tensor, const int64_t* steps, const Index& index) {
    int64_t result = 0;
    for (int axis = 0; axis < tensor.rank; ++axis) {
        result += slice(tensor, axis, index[axis]) * steps[axis];
    }
    return result;
}

int64_t texel_bytes(const clrs_tensor& tensor) {
    const cl_channel_order order = tensor.image_format.image_channel_order;
    const int channels = order == CL_RGBA ? 4 : (order == CL_RG ? 2 : 1);
    return channels * std::min(element_type(tensor.type).bytes, 4);
}

}  // namespace

Block::Block(const Operand& operand, unsigned char poison, bool guard_images)
    : tensor_(operand.tensor), poison_(poison) {
    if (is_image()) {
        lay_out_image(guard_images ? guard_texels + operand.shift : 0);
    } else {
        lay_out_buffer(operand.shift);
    }
}

void Block::lay_out_buffer(int64_t shift) {
    const Reach span = reach(tensor_, tensor_.strides);
    origin_.offset = guard_bytes + span.before + shift * type().bytes;
    bytes.assign(origin_.offset + span.after + tensor_.lanes * type().bytes + guard_bytes, poison_);
}

void Block::lay_out_image(int64_t margin) {
    const Reach across = reach(tensor_, tensor_.step_x);
    const Reach down = reach(tensor_, tensor_.step_y);
    // Unequal, so that x and y cannot be mixed up.
    origin_.origin_x = margin + across.before;
    origin_.origin_y = margin / 2 + down.before;
    width_ = origin_.origin_x + across.after + 1 + margin;
    height_ = origin_.origin_y + down.after + 1 + margin;
    bytes.assign(width_ * height_ * texel_bytes(tensor_), poison_);
}

size_t Block::address(const Index& index) const {
    const int64_t lane = tensor_.packed_axis < 0 ? 0 : index[tensor_.packed_axis] % tensor_.lanes;
    if (!is_image()) {
        return origin_.offset + distance(tensor_, tensor_.strides, index) + lane * type().bytes;
    }
    const int64_t x = origin_.origin_x + distance(tensor_, tensor_.step_x, index);
    const int64_t y = origin_.origin_y + distance(tensor_, tensor_.step_y, index);
    return (y * width_ + x) * texel_bytes(tensor_) + lane * type().bytes;
}

uint64_t Block::bits(const Index& index) const {
    uint64_t result = 0;
    std::memcpy(&result, &bytes.at(address(index)), type().bytes);
    return result;
}

void Block::set_bits(const Index& index, uint64_t value) {
    std::memcpy(&bytes.at(address(index)), &value, type().bytes);
}

reference::Array Block::values() const {
    reference::Array result(shape());
    for_each_index(result.shape,
                   [&](const Index& index) { result[index] = type().decode(bits(index)); });
    return result;
}

void Block::set_values(const std::vector<double>& in_array_order) {
    if (int64_t(in_array_order.size()) != reference::element_count(shape())) {
        throw std::logic_error("the test gave the wrong number of values for " + text(shape()));
    }
    auto value = in_array_order.begin();
    for_each_index(shape(), [&](const Index& index) { set_bits(index, type().encode(*value++)); });
}

std::string Block::damage_around() const {
    const int packed = tensor_.packed_axis;
    Shape whole_slices = shape();
    if (packed >= 0) {
        whole_slices[packed] +=
            (tensor_.lanes - whole_slices[packed] % tensor_.lanes) % tensor_.lanes;
    }
    std::string damage;
    std::vector<unsigned char> rest = bytes;
    for_each_index(whole_slices, [&](const Index& index) {
        if (packed >= 0 && index[packed] >= tensor_.shape[packed] && bits(index) != 0) {
            damage = "the unused lane [" + text(index, ", ") + "] is not zero\n";
        }
        std::memset(&rest.at(address(index)), poison_, type().bytes);
    });
    const auto changed =
        std::find_if(rest.begin(), rest.end(), [&](unsigned char byte) { return byte != poison_; });
    if (changed != rest.end()) {
        const auto first = int64_t(address(Index(tensor_.rank)));
        damage += "a byte outside the tensor changed, " +
                  std::to_string(changed - rest.begin() - first) + " from its first element\n";
    }
    return damage;
}

}  // namespace support
