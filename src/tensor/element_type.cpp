#include "tensor/element_type.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clrs {
namespace {

// The 64-bit bounds are the last doubles that fit.
constexpr std::array<ElementType, 12> types{{
    {"f32", 4, true, false, 0, 0},
    {"f16", 2, true, false, 0, 0},
    {"bf16", 2, true, false, 0, 0},
    {"u8", 1, true, true, 0, 255},
    {"i8", 1, true, true, -128, 127},
    {"u16", 2, true, true, 0, 65535},
    {"i16", 2, true, true, -32768, 32767},
    {"u32", 4, false, true, 0, 4294967295.0},
    {"i32", 4, false, true, -2147483648.0, 2147483647},
    {"u64", 8, false, true, 0, 0x1.fffffffffffffp63},
    {"i64", 8, false, true, -0x1p63, 0x1.fffffffffffffp62},
    {"f64", 8, false, false, 0, 0},
}};

// An IEEE binary format narrower than double.
uint64_t float_bits(double value, int exponent_bits, int fraction_bits) {
    const uint64_t sign = uint64_t{std::signbit(value)} << (exponent_bits + fraction_bits);
    const uint64_t infinity = ((uint64_t{1} << exponent_bits) - 1) << fraction_bits;
    if (std::isnan(value)) {
        return infinity | uint64_t{1} << (fraction_bits - 1);
    }
    if (value == 0 || std::isinf(value)) {
        return sign | (value == 0 ? 0 : infinity);
    }
    const int least_exponent = 2 - (1 << (exponent_bits - 1));
    const int exponent = std::max(std::ilogb(value), least_exponent);
    const double significand =
        std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent));
    // The significand's leading 1 carries into the exponent's field.
    const uint64_t magnitude = (static_cast<uint64_t>(exponent - least_exponent) << fraction_bits) +
                               static_cast<uint64_t>(significand);
    return sign | std::min(magnitude, infinity);
}

double float_value(uint32_t bits, int exponent_bits, int fraction_bits) {
    const uint32_t fraction = bits & ((1U << fraction_bits) - 1);
    const int all_ones = (1 << exponent_bits) - 1;
    const int exponent = static_cast<int>(bits >> fraction_bits) & all_ones;
    double magnitude = fraction == 0 ? HUGE_VAL : NAN;
    if (exponent < all_ones) {
        magnitude = std::ldexp(fraction | uint32_t{exponent > 0} << fraction_bits,
                               std::max(exponent, 1) - all_ones / 2 - fraction_bits);
    }
    return bits >> (exponent_bits + fraction_bits) != 0 ? -magnitude : magnitude;
}

}  // namespace

bool is_element_type(clrs_type type) {
    return static_cast<size_t>(type) < types.size();
}

const ElementType& element_type(clrs_type type) {
    return types.at(static_cast<size_t>(type));
}

uint64_t element_bits(clrs_type type, double value) {
    switch (type) {
        case CLRS_F32:
            return float_bits(value, 8, 23);
        case CLRS_F16:
            return float_bits(value, 5, 10);
        case CLRS_BF16:
            return float_bits(value, 8, 7);
        case CLRS_F64: {
            uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            return bits;
        }
        default:
            break;
    }
    const ElementType& integer = element_type(type);
    const double whole =
        std::isnan(value) ? 0 : std::clamp(std::nearbyint(value), integer.lowest, integer.highest);
    return whole < 0 ? static_cast<uint64_t>(static_cast<int64_t>(whole))
                     : static_cast<uint64_t>(whole);
}

double element_value(clrs_type type, const void* element) {
    const ElementType& described = element_type(type);
    uint32_t bits = 0;
    std::memcpy(&bits, element, static_cast<size_t>(described.size));
    if (described.is_integer) {
        return bits > described.highest ? bits + 2 * described.lowest : bits;
    }
    return type == CLRS_F16 ? float_value(bits, 5, 10)
                            : float_value(bits, 8, type == CLRS_F32 ? 23 : 7);
}

}  // namespace clrs
