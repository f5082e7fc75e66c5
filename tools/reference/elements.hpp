// Element types as numbers and as bits, worked out apart from the library.
#pragma once

#include <clresample/clresample.h>

#include <cstdint>

namespace reference {

struct ElementType {
    const char* name;
    int bytes;
    int fraction_bits;  // 0 for an integer
    bool is_signed;

    [[nodiscard]] bool is_integer() const { return fraction_bits == 0; }
    // Of an integer type.
    [[nodiscard]] double lowest() const;
    [[nodiscard]] double highest() const;

    // Rounds to nearest, ties to even. Integers saturate, and take NaN as 0.
    [[nodiscard]] uint64_t encode(double value) const;
    [[nodiscard]] double decode(uint64_t bits) const;
    [[nodiscard]] double rounded(double value) const { return decode(encode(value)); }
};

const ElementType& element_type(clrs_type type);

}  // namespace reference
