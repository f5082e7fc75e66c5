// What a kernel computes with: a Value is a source element, and a Result is ready to be stored.
//   COPY_BITS        neither is interpreted
//   FIXED_POINT      values are 8-bit integers
//   INTEGER_RESULTS  and so are results
#include "lib/elements.cl"

#if COPY_BITS
typedef BITS_OF(SOURCE_TYPE) Value;
typedef Value Result;
#elif INTEGER_RESULTS
typedef int Value, Result;
#elif FIXED_POINT
typedef int Value;
typedef float Result;
#else
typedef float Value, Result;
#endif

// The host prepares constants such as the fill value in a Result's own representation.
INLINE Result result_from_bits(uint low, uint high) {
    const union {
        uint2 words;
        Result result;
    } bits = {(uint2)(low, high)};
    return bits.result;
}
