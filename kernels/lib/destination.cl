// Writing the destination, to a buffer or an image. Offsets and runs are as in source.cl.
//   DESTINATION_TYPE   the element type
//   DESTINATION_IMAGE  the kind of channel, or NO_IMAGE
//   CELL_LANES         the fewest elements that can be written: a texel's lanes, or 1
#include "lib/instructions.cl"
#include "lib/values.cl"

typedef BITS_OF(DESTINATION_TYPE) DestinationBits;

INLINE DestinationBits encode_result(Result result) {
#if COPY_BITS || (INTEGER_RESULTS && FIXED_POINT)
    return result;
#elif INTEGER_RESULTS
    return saturate_to_bytes((int4)(result, 0, 0, 0), JOIN(IS_SIGNED_, DESTINATION_TYPE));
#else
    return JOIN(encode_, DESTINATION_TYPE)(result);
#endif
}

#if DESTINATION_IMAGE

#define DESTINATION write_only image2d_t destination
typedef int2 DestinationOffset;
#define destination_offset to_texels

#define MOVE_DESTINATION(origin)
#define destination_origin to_texels

INLINE void write_texel(DESTINATION, int2 place, Result r0, Result r1, Result r2, Result r3) {
#if DESTINATION_IMAGE == IMAGE_HALF
    WRITE_TEXEL(f, destination, place, (float4)(r0, r1, r2, r3));
#elif DESTINATION_IMAGE == IMAGE_PAIRS
    WRITE_TEXEL(ui, destination, place, (uint4)(r0, r1));
#else
    const uint4 bits =
        (uint4)(encode_result(r0), encode_result(r1), encode_result(r2), encode_result(r3));
#if DESTINATION_IMAGE == IMAGE_FLOAT
    WRITE_TEXEL(f, destination, place, as_float4(bits));
#elif DESTINATION_IMAGE == IMAGE_UNORM
    WRITE_TEXEL(f, destination, place, convert_float4(bits) * (1.0f / (DestinationBits)-1));
#elif DESTINATION_IMAGE == IMAGE_SIGNED
    const int spare_bits = 32 - 8 * (int)sizeof(DestinationBits);
    WRITE_TEXEL(i, destination, place, as_int4(bits << spare_bits) >> spare_bits);
#else
    WRITE_TEXEL(ui, destination, place, bits);
#endif
#endif
}

INLINE void store_run(DESTINATION, DestinationOffset place, int length, const Result* results) {
    const Result none = 0;
    write_texel(destination, place, results[0], length > 1 ? results[1] : none,
                length > 2 ? results[2] : none, length > 3 ? results[3] : none);
}

INLINE bool destination_holds_runs(DESTINATION, uint strides, int length) {
    return true;
}

// A texel is written whole, so a lane moves nothing.
INLINE DestinationOffset destination_lane(int lane) {
    return 0;
}

#else

#define DESTINATION global DestinationBits* restrict destination
typedef Index DestinationOffset;
#define destination_offset to_index

#define MOVE_DESTINATION(origin) \
    destination = (global DestinationBits*)((global uchar*)destination + to_bytes(origin))
#define destination_origin moved_origin

INLINE void store_run(DESTINATION, DestinationOffset place, int length, const Result* results) {
    if (length == 1) {
        destination[place] = encode_result(results[0]);
        return;
    }
    TAKES_PATH(stored_runs);
    union {
        uint4 words;
        uint of[4];
        DestinationBits elements[16 / sizeof(DestinationBits)];
    } run = {(uint4)0};
    UNROLL for (int lane = 0; lane < 16 / (int)sizeof(DestinationBits); ++lane) {
        if (lane < length) {
            run.elements[lane] = encode_result(results[lane]);
        }
    }
#if INTEGER_RESULTS && INLINE_PTX
    // Two instructions for a word, in place of three.
    UNROLL for (int word = 0; word < length / 4; ++word) {
        run.of[word] = saturate_to_bytes((int4)(results[4 * word], results[4 * word + 1],
                                                results[4 * word + 2], results[4 * word + 3]),
                                         JOIN(IS_SIGNED_, DESTINATION_TYPE));
    }
#endif
    switch (length * sizeof(DestinationBits)) {
        case 16:
            *(global uint4*)(destination + place) = run.words;
            break;
        case 8:
            *(global uint2*)(destination + place) = run.words.lo;
            break;
        case 4:
            *(global uint*)(destination + place) = run.words.x;
            break;
        default:
            *(global ushort*)(destination + place) = (ushort)run.words.x;
    }
}

INLINE bool destination_holds_runs(DESTINATION, uint strides, int length) {
    return ((uint)(size_t)destination | strides) % (length * (uint)sizeof(DestinationBits)) == 0;
}

INLINE DestinationOffset destination_lane(int lane) {
    return lane;
}

#endif
