// Reading the source, from a buffer or an image.
//   SOURCE_TYPE   the element type
//   SOURCE_IMAGE  the kind of channel, or NO_IMAGE
//
// A place in a buffer is an offset from the tensor's origin, not a pointer: sums then stay in 32
// bits, where a chain of pointers costs NVIDIA's compiler five instructions for each address.
//
// A run is up to 16 aligned bytes of adjacent elements, or one texel. Fetching is apart from
// decoding, so that a tap can be left out as bits: zero bits mean zero.
#include "lib/instructions.cl"
#include "lib/values.cl"

#if SOURCE_IMAGE == IMAGE_HALF
typedef float SourceBits;  // the image unit has decoded it
#else
typedef BITS_OF(SOURCE_TYPE) SourceBits;
#endif

INLINE Value decode_source(SourceBits bits) {
#if COPY_BITS || FIXED_POINT || SOURCE_IMAGE == IMAGE_HALF
    return bits;
#else
    return JOIN(decode_, SOURCE_TYPE)(bits);
#endif
}

#if SOURCE_IMAGE

#define SOURCE read_only image2d_t source
typedef int2 SourceOffset;
#define source_offset to_texels

constant sampler_t exact_texel =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

#define MOVE_SOURCE_BY(origin)
#define MOVE_SOURCE(header)
#define START_SOURCE_AT(place, row, step) place += (row) * (step)
#define source_origin to_texels

INLINE uint4 fetch_run(SOURCE, SourceOffset place, int length) {
#if SOURCE_IMAGE == IMAGE_FLOAT || SOURCE_IMAGE == IMAGE_HALF
    return as_uint4(read_imagef(source, exact_texel, place));
#elif SOURCE_IMAGE == IMAGE_UNORM
    return convert_uint4_rte(read_imagef(source, exact_texel, place) * (float)(SourceBits)-1);
#elif SOURCE_IMAGE == IMAGE_SIGNED
    return as_uint4(read_imagei(source, exact_texel, place));
#else
    return read_imageui(source, exact_texel, place);
#endif
}

INLINE SourceBits run_element(uint4 run, int lane) {
#if SOURCE_IMAGE == IMAGE_PAIRS
    return lane == 0 ? run.lo : run.hi;
#else
    const uint word = lane < 2 ? (lane == 0 ? run.x : run.y) : (lane == 2 ? run.z : run.w);
#if SOURCE_IMAGE == IMAGE_HALF
    return as_float(word);
#else
    return word;
#endif
#endif
}

INLINE SourceBits fetch_element(SOURCE, SourceOffset place, int lane) {
    return run_element(fetch_run(source, place, 1), lane);
}

INLINE bool source_holds_runs(SOURCE, uint strides, int length) {
    return true;
}

#else

#define SOURCE const global SourceBits* restrict source
typedef Index SourceOffset;
#define source_offset to_index

#define MOVE_SOURCE_BY(origin) \
    source = (const global SourceBits*)((const global uchar*)source + to_bytes(origin))
#define MOVE_SOURCE(header)                  \
    MOVE_SOURCE_BY((header).origins.source); \
    prefetch_for_later_groups((const global uchar*)source, (header).source_ahead)

// Moves the variable `place` on by some rows. NVIDIA's compiler spends four instructions on the
// address of a byte, or two if the row's start is in the pointer and the sums are not regrouped.
#if INLINE_PTX && !WIDE_INDICES && JOIN(BYTES_OF_, SOURCE_TYPE) == 1
#define START_SOURCE_AT(place, row, step)                \
    __asm__("mad.wide.s32 %0, %1, %2, %3;"               \
            : "=l"(source)                               \
            : "r"(row), "r"(step), "l"(source + place)); \
    place = 0
#else
#define START_SOURCE_AT(place, row, step) place += (row) * (step)
#endif

#define source_origin moved_origin

INLINE uint4 fetch_run(SOURCE, SourceOffset place, int length) {
    switch (length * sizeof(SourceBits)) {
        case 16:
            return *(const global uint4*)(source + place);
        case 8:
            return (uint4)(*(const global uint2*)(source + place), 0, 0);
        case 4:
            return (uint4)(*(const global uint*)(source + place), 0, 0, 0);
        case 2:
            return (uint4)(*(const global ushort*)(source + place), 0, 0, 0);
        default:
            return (uint4)(*(const global uchar*)(source + place), 0, 0, 0);
    }
}

INLINE SourceBits run_element(uint4 run, int lane) {
    const union {
        uint4 words;
        SourceBits elements[16 / sizeof(SourceBits)];
    } bits = {run};
    return bits.elements[lane];
}

INLINE SourceBits fetch_element(SOURCE, SourceOffset place, int lane) {
    return source[place + lane];
}

INLINE bool source_holds_runs(SOURCE, uint strides, int length) {
    return ((uint)(size_t)source | strides) % (length * (uint)sizeof(SourceBits)) == 0;
}

#endif

// NVIDIA converts a byte of a word at an eighth of the speed of adding.
INLINE Value run_value(uint4 run, int lane) {
#if INLINE_PTX && !SOURCE_IMAGE && !COPY_BITS && !FIXED_POINT && JOIN(BYTES_OF_, SOURCE_TYPE) == 1
    const uint signs = JOIN(IS_SIGNED_, SOURCE_TYPE) ? 0x80808080 : 0;
    const uint word = (lane < 8 ? (lane < 4 ? run.x : run.y) : (lane < 12 ? run.z : run.w)) ^ signs;
    return as_float(permute_bytes(word, as_uint(0x1p23f), 0x7440 + lane % 4)) -
           (0x1p23f + (signs & 0xff));
#else
    return decode_source(run_element(run, lane));
#endif
}

INLINE Value load_element(SOURCE, SourceOffset place, int lane) {
    return decode_source(fetch_element(source, place, lane));
}
