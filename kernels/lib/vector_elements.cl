// The element types of lib/elements.cl, a vector at a time.
//   SOURCE_TYPE, DESTINATION_TYPE  one of the suffixes below
#include "lib/vectors.cl"

#define RAW_f32 uint
#define RAW_u32 uint
#define RAW_i32 uint
#define RAW_f16 ushort
#define RAW_bf16 ushort
#define RAW_u16 ushort
#define RAW_i16 ushort
#define RAW_u8 uchar
#define RAW_i8 uchar

INLINE float16 decode_f32(uint16 bits) {
    return as_float16(bits);
}
INLINE uint16 encode_f32(float16 values) {
    return as_uint16(values);
}

INLINE float16 decode_f16(ushort16 bits) {
#if AVX512
    return __builtin_ia32_vcvtph2ps512_mask(as_short16(bits), (float16)0, -1, 4);
#elif AVX2 && CLANG_22
    typedef _Float16 Halves __attribute__((ext_vector_type(16)));
    return CONVERT(float, __builtin_astype(bits, Halves));
#elif AVX2
    return (float16)(__builtin_ia32_vcvtph2ps256(as_short8(bits.lo)),
                     __builtin_ia32_vcvtph2ps256(as_short8(bits.hi)));
#else
    return vload_half16(0, (const private half*)&bits);
#endif
}
INLINE ushort16 encode_f16(float16 values) {
#if AVX512
    return as_ushort16(__builtin_ia32_vcvtps2ph512_mask(values, 0, (short16)0, -1));
#elif AVX2
    return as_ushort16((short16)(__builtin_ia32_vcvtps2ph256(values.lo, 0),
                                 __builtin_ia32_vcvtps2ph256(values.hi, 0)));
#else
    ushort16 bits;
    vstore_half16(values, 0, (private half*)&bits);
    return bits;
#endif
}

INLINE float16 decode_bf16(ushort16 bits) {
    return as_float16(CONVERT(uint, bits) << 16);
}
INLINE ushort16 encode_bf16(float16 values) {
    const uint16 bits = as_uint16(values);
    return CONVERT(ushort, values != values ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

INLINE int16 saturate(float16 values, float low, float high) {
    return CONVERT(int, round_to_even(confine(values, low, high)));
}

INLINE float16 decode_u8(uchar16 bits) {
    return CONVERT(float, bits);
}
INLINE uchar16 encode_u8(float16 values) {
    return CONVERT(uchar, saturate(values, 0, 255));
}

INLINE float16 decode_i8(uchar16 bits) {
    return CONVERT(float, as_char16(bits));
}
INLINE uchar16 encode_i8(float16 values) {
    return CONVERT(uchar, saturate(values != values ? 0 : values, -128, 127));
}

INLINE float16 decode_u16(ushort16 bits) {
    return CONVERT(float, bits);
}
INLINE ushort16 encode_u16(float16 values) {
    return CONVERT(ushort, saturate(values, 0, 65535));
}

INLINE float16 decode_i16(ushort16 bits) {
    return CONVERT(float, as_short16(bits));
}
INLINE ushort16 encode_i16(float16 values) {
    return CONVERT(ushort, saturate(values != values ? 0 : values, -32768, 32767));
}

#define CONVERT_TO(type, lanes) CONVERT(type, lanes)

#define SOURCE_RAW JOIN(RAW_, SOURCE_TYPE)
typedef SOURCE_RAW SourceBits;
#define load_source JOIN(load_, SOURCE_RAW)
#define decode_source JOIN(decode_, SOURCE_TYPE)

#define DESTINATION_RAW JOIN(RAW_, DESTINATION_TYPE)
typedef DESTINATION_RAW DestinationBits;
typedef JOIN(DESTINATION_RAW, 16) DestinationVector;
#define store_destination JOIN(store_, DESTINATION_RAW)
#define encode_destination JOIN(encode_, DESTINATION_TYPE)

// Results are ready to be stored. Copied bits and 8-bit integers are only widened and narrowed.
#if COPY_BITS || INTEGER_RESULTS
typedef int16 Results;
#define as_results as_int16
#define encode_results(results) CONVERT_TO(DESTINATION_RAW, results)
#else
typedef float16 Results;
#define as_results as_float16
#define encode_results encode_destination
#endif

// Values are what is blended.
#if COPY_BITS || FIXED_POINT
typedef int Value;
typedef int16 Values;
#define as_values as_int16
#define decode_values(bits) CONVERT(int, bits)
#else
typedef float Value;
typedef float16 Values;
#define as_values as_float16
#define decode_values decode_source
#endif
