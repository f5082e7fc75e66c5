#pragma once

#include <clresample/clresample.h>

#include <array>
#include <cstdint>

namespace clrs {

struct ElementType {
    const char* name;
    int64_t size;
    bool can_blend;
    bool is_integer;
    double lowest, highest;  // of an integer
};

bool is_element_type(clrs_type type);
const ElementType& element_type(clrs_type type);

// The bits of `value` as an element of `type`, rounded to nearest even; integers saturate, and
// take NaN as 0.
uint64_t element_bits(clrs_type type, double value);

// Of an element in memory, whose type can blend.
double element_value(clrs_type type, const void* element);

}  // namespace clrs
