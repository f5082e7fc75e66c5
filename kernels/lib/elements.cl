// Element types. Memory is read and written as plain bits; these functions give them meaning.
// SOURCE_TYPE and the like name one of the suffixes below.
#include "lib/base.cl"

typedef uint Bits_f32, Bits_u32, Bits_i32;
typedef ushort Bits_f16, Bits_bf16, Bits_u16, Bits_i16;
typedef uchar Bits_u8, Bits_i8;
typedef uint2 Bits_b64;
typedef uint4 Bits_f32_4, Bits_u32_4, Bits_i32_4;
typedef ushort4 Bits_f16_4, Bits_bf16_4, Bits_u16_4, Bits_i16_4;
typedef uchar4 Bits_u8_4, Bits_i8_4;

#define BYTES_OF_u8 1
#define BYTES_OF_i8 1
#define BYTES_OF_f16 2
#define BYTES_OF_bf16 2
#define BYTES_OF_u16 2
#define BYTES_OF_i16 2
#define BYTES_OF_f32 4
#define BYTES_OF_u32 4
#define BYTES_OF_i32 4
#define BYTES_OF_b64 8
#define IS_SIGNED_u8 0
#define IS_SIGNED_i8 1

INLINE float decode_f32(uint bits) {
    return as_float(bits);
}
INLINE uint encode_f32(float value) {
    return as_uint(value);
}

INLINE float decode_f16(ushort bits) {
    return vload_half(0, (const private half*)&bits);
}
INLINE ushort encode_f16(float value) {
    ushort bits;
    vstore_half(value, 0, (private half*)&bits);
    return bits;
}

INLINE float decode_bf16(ushort bits) {
    return as_float((uint)bits << 16);
}
INLINE ushort encode_bf16(float value) {
    const uint bits = as_uint(value);
    return isnan(value) ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// NVIDIA converts a whole word four times as fast as a part of one.
INLINE float word_to_float(int word) {
#if INLINE_PTX
    float value;
    __asm__("cvt.rn.f32.s32 %0, %1;" : "=f"(value) : "r"(word));
    return value;
#else
    return word;
#endif
}

// Saturating conversions turn NaN into 0.
INLINE float decode_u8(uchar bits) {
    return word_to_float(bits);
}
INLINE uchar encode_u8(float value) {
    return convert_uchar_sat_rte(value);
}

INLINE float decode_i8(uchar bits) {
    return word_to_float(as_char(bits));
}
INLINE uchar encode_i8(float value) {
    return as_uchar(convert_char_sat_rte(value));
}

INLINE float decode_u16(ushort bits) {
    return word_to_float(bits);
}
INLINE ushort encode_u16(float value) {
    return convert_ushort_sat_rte(value);
}

INLINE float decode_i16(ushort bits) {
    return word_to_float(as_short(bits));
}
INLINE ushort encode_i16(float value) {
    return as_ushort(convert_short_sat_rte(value));
}

// Only labels are computed as i32.
INLINE uint encode_i32(float value) {
    return as_uint(convert_int_sat_rte(value));
}

// How an image's channels are read and written: the values of SOURCE_IMAGE and the like.
#define NO_IMAGE 0
#define IMAGE_FLOAT 1
#define IMAGE_HALF 2
#define IMAGE_UNORM 3
#define IMAGE_UNSIGNED 4
#define IMAGE_SIGNED 5
#define IMAGE_PAIRS 6  // two 32-bit channels for each element

#define BITS_OF(type) JOIN(Bits_, type)
