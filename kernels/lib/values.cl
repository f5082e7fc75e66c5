// What a kernel computes with: a Value is a source element, and a Result is ready to be stored.
//   COPY_BITS        neither is interpreted
//   FIXED_POINT      values are 8-bit integers
//   INTEGER_RESULTS  results are 8-bit integers; made from floats, they saturate when stored
#include "lib/elements.cl"

#if COPY_BITS
typedef BITS_OF(SOURCE_TYPE) Value;
typedef Value Result;
#else
#if FIXED_POINT
typedef int Value;
#else
typedef float Value;
#endif
#if INTEGER_RESULTS
typedef int Result;
#else
typedef float Result;
#endif
#endif

// The host prepares constants such as the fill value in a Result's own representation.
INLINE Result result_from_bits(uint low, uint high) {
#if COPY_BITS
#if JOIN(BYTES_OF_, SOURCE_TYPE) == 8
    return (uint2)(low, high);
#else
    return (Result)low;
#endif
#elif INTEGER_RESULTS
    return low;
#else
    return as_float(low);
#endif
}
