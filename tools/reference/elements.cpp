#include "reference/elements.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace reference {
namespace {

struct FloatFormat {
    int fraction_bits;
    uint64_t sign;
    uint64_t infinity;
    int least_exponent;  // of a normal number

    explicit FloatFormat(const ElementType& type)
        : fraction_bits(type.fraction_bits),
          sign(uint64_t{1} << (8 * type.bytes - 1)),
          infinity(sign - (uint64_t{1} << fraction_bits)),
          least_exponent(2 - (1 << (8 * type.bytes - 2 - fraction_bits))) {}

    [[nodiscard]] uint64_t encode_magnitude(double value) const {
        if (!std::isfinite(value)) {
            return std::isnan(value) ? sign - 1 : infinity;
        }
        const int exponent = std::max(std::ilogb(value), least_exponent);
        const auto units = uint64_t(std::nearbyint(std::ldexp(value, fraction_bits - exponent)));
        // The leading one of `units` carries into the exponent field.
        return std::min(infinity, (uint64_t(exponent - least_exponent) << fraction_bits) + units);
    }

    [[nodiscard]] double decode_magnitude(uint64_t bits) const {
        if (bits >= infinity) {
            return bits == infinity ? HUGE_VAL : std::nan("");
        }
        const uint64_t above_least = std::max<uint64_t>(bits >> fraction_bits, 1) - 1;
        const uint64_t units = bits - (above_least << fraction_bits);
        return std::ldexp(double(units), int(above_least) + least_exponent - fraction_bits);
    }
};

}  // namespace

double ElementType::lowest() const {
    return is_signed ? -std::ldexp(1, 8 * bytes - 1) : 0;
}

double ElementType::highest() const {
    return std::floor(std::nextafter(std::ldexp(1, 8 * bytes - (is_signed ? 1 : 0)), 0));
}

uint64_t ElementType::encode(double value) const {
    if (!is_integer()) {
        const FloatFormat format(*this);
        return format.encode_magnitude(std::abs(value)) | (std::signbit(value) ? format.sign : 0);
    }
    const double whole =
        std::isnan(value) ? 0 : std::clamp(std::nearbyint(value), lowest(), highest());
    const uint64_t bits = is_signed ? uint64_t(int64_t(whole)) : uint64_t(whole);
    return bits & (UINT64_MAX >> (64 - 8 * bytes));
}

double ElementType::decode(uint64_t bits) const {
    if (is_integer()) {
        const int spare = 64 - 8 * bytes;
        return is_signed ? double(int64_t(bits << spare) >> spare) : double(bits);
    }
    const FloatFormat format(*this);
    const double magnitude = format.decode_magnitude(bits & (format.sign - 1));
    return (bits & format.sign) != 0 ? -magnitude : magnitude;
}

const ElementType& element_type(clrs_type type) {
    static constexpr std::array<ElementType, 12> types{{{"f32", 4, 23, true},
                                                        {"f16", 2, 10, true},
                                                        {"bf16", 2, 7, true},
                                                        {"u8", 1, 0, false},
                                                        {"i8", 1, 0, true},
                                                        {"u16", 2, 0, false},
                                                        {"i16", 2, 0, true},
                                                        {"u32", 4, 0, false},
                                                        {"i32", 4, 0, true},
                                                        {"u64", 8, 0, false},
                                                        {"i64", 8, 0, true},
                                                        {"f64", 8, 52, true}}};
    return types.at(type);
}

}  // namespace reference
