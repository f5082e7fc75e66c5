#include "bench/elements.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <random>

namespace clresample::bench {
namespace {

constexpr int half_fraction_bits = 10;
constexpr int half_bias = 15;
constexpr int bfloat_fraction_bits = 7;

template <class Value>
Value load(const void* bytes) {
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

template <class Value>
void append(Bytes& bytes, Value value) {
    bytes.resize(bytes.size() + sizeof value);
    std::memcpy(&bytes[bytes.size() - sizeof value], &value, sizeof value);
}

double half_value(std::uint16_t bits) {
    const int exponent = (bits >> half_fraction_bits) & 0x1f;
    const double fraction = std::ldexp(bits & 0x3ff, -half_fraction_bits);
    if (exponent == 0x1f) {
        return std::numeric_limits<double>::quiet_NaN();  // infinity is as wrong a result
    }
    const double magnitude = exponent == 0 ? std::ldexp(fraction, 1 - half_bias)
                                           : std::ldexp(1 + fraction, exponent - half_bias);
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

// Truncates a value in [0, 1); one that would be subnormal becomes 0.
std::uint16_t half_bits(float value) {
    constexpr std::uint32_t rebias = (127 - half_bias) << half_fraction_bits;
    const std::uint32_t top = load<std::uint32_t>(&value) >> (23 - half_fraction_bits);
    return top >= rebias + (1 << half_fraction_bits) ? top - rebias : 0;
}

double decode_one(clrs_type type, const unsigned char* bytes) {
    switch (type) {
        case CLRS_F16:
            return half_value(load<std::uint16_t>(bytes));
        case CLRS_BF16: {
            const std::uint32_t widened = std::uint32_t{load<std::uint16_t>(bytes)} << 16;
            return load<float>(&widened);
        }
        case CLRS_U8:
            return *bytes;
        case CLRS_I8:
            return load<std::int8_t>(bytes);
        case CLRS_U16:
            return load<std::uint16_t>(bytes);
        default:
            return load<float>(bytes);
    }
}

}  // namespace

bool is_integer(clrs_type type) {
    return type == CLRS_U8 || type == CLRS_I8 || type == CLRS_U16;
}

Range value_range(clrs_type type) {
    switch (type) {
        case CLRS_U8:
            return {0, 255};
        case CLRS_I8:
            return {-128, 127};
        case CLRS_U16:
            return {0, 65535};
        default:
            return {0, 1};
    }
}

double storing_error(clrs_type type, double value) {
    if (is_integer(type)) {
        return 0.5;
    }
    // A whole unit in the last place, because half images may truncate.
    const int fraction_bits = type == CLRS_F16    ? half_fraction_bits
                              : type == CLRS_BF16 ? bfloat_fraction_bits
                                                  : 23;
    const double flushed = type == CLRS_F16 ? std::ldexp(1, 1 - half_bias) : 0;
    return std::ldexp(std::abs(value), -fraction_bits) + flushed;
}

Bytes random_elements(clrs_type type, std::size_t count) {
    std::mt19937 random;
    Bytes bytes;
    for (std::size_t i = 0; i < count; ++i) {
        const auto bits = static_cast<std::uint32_t>(random());
        const float unit = std::ldexp(static_cast<float>(bits >> 8), -24);
        if (type == CLRS_F32) {
            append(bytes, unit);
        } else if (type == CLRS_F16) {
            append(bytes, half_bits(unit));
        } else if (type == CLRS_BF16) {
            append(bytes, static_cast<std::uint16_t>(load<std::uint32_t>(&unit) >> 16));
        } else if (type == CLRS_U16) {
            append(bytes, static_cast<std::uint16_t>(bits));
        } else {
            append(bytes, static_cast<std::uint8_t>(bits));
        }
    }
    return bytes;
}

std::vector<double> decode(clrs_type type, const Bytes& elements) {
    const std::size_t size = clrs_type_size(type);
    std::vector<double> values(elements.size() / size);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = decode_one(type, &elements[i * size]);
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
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        const std::int64_t lanes = axis == packed_axis_ ? lanes_ : 1;
        position += index[axis] / lanes * steps_[axis] + index[axis] % lanes;
    }
    return position;
}

}  // namespace clresample::bench
