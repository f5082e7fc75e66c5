#include "bench/elements.hpp"

#include "reference/elements.hpp"

#include <cmath>
#include <cstring>
#include <random>

namespace clresample::bench {
namespace {

using reference::element_type;

// Half images may flush what is smaller to zero.
constexpr double least_normal_half = 0x1p-14;

}  // namespace

Range value_range(clrs_type type) {
    const reference::ElementType& about = element_type(type);
    return about.is_integer() ? Range{about.lowest(), about.highest()} : Range{0, 1};
}

double storing_error(clrs_type type, double value) {
    if (element_type(type).is_integer()) {
        return 0.5;
    }
    // A whole unit in the last place, because half images may truncate.
    return std::ldexp(std::abs(value), -element_type(type).fraction_bits) +
           (type == CLRS_F16 ? least_normal_half : 0);
}

Bytes random_elements(clrs_type type, std::size_t count) {
    const reference::ElementType& about = element_type(type);
    std::mt19937 random;
    Bytes bytes(count * about.bytes);
    for (std::size_t i = 0; i < count; ++i) {
        std::uint64_t bits = random();
        if (!about.is_integer()) {
            const double unit = std::ldexp(static_cast<double>(bits >> 8), -24);
            bits = about.encode(type == CLRS_F16 && unit < least_normal_half ? 0 : unit);
        }
        std::memcpy(&bytes[i * about.bytes], &bits, about.bytes);
    }
    return bytes;
}

std::vector<double> decode(clrs_type type, const Bytes& elements) {
    const reference::ElementType& about = element_type(type);
    std::vector<double> values(elements.size() / about.bytes);
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &elements[i * about.bytes], about.bytes);
        values[i] = about.decode(bits);
    }
    return values;
}

Addressing::Addressing(const Tensor& tensor)
    : packed_axis_(tensor.packed_axis), lanes_(tensor.lanes) {
    const auto width = static_cast<std::int64_t>(tensor.extent().width);
    const auto size = static_cast<std::int64_t>(clrs_type_size(tensor.type));
    for (int axis = 0; axis < tensor.rank; ++axis) {
        steps_[axis] = tensor.storage == CLRS_BUFFER
                           ? tensor.strides[axis] / size
                           : (tensor.step_y[axis] * width + tensor.step_x[axis]) * lanes_;
    }
}

std::int64_t Addressing::position(const Index& index) const {
    std::int64_t position = 0;
    for (int axis = 0; axis < static_cast<int>(index.size()); ++axis) {
        const std::int64_t lanes = axis == packed_axis_ ? lanes_ : 1;
        position += index[axis] / lanes * steps_[axis] + index[axis] % lanes;
    }
    return position;
}

}  // namespace clresample::bench
