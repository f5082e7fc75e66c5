// Reading and blending one plane of sixteen windows.
//   INTERLEAVED   the lanes are channels of one pixel, and not pixels of one channel
//   SOURCE_BYTES  the size of an element of the source
#include "sample/cpu/windows.cl"

// Steps in the source.
typedef struct {
    int x, y, z;
} Steps;

// Without `careful`, a pixel that is no tap is multiplied by zero, which only NaN and infinity
// show.
#define add_tap(sum, values, weights, type, careful) \
    ((careful) && as_##type(weights) == as_int(NO_TAP) ? (sum) : (values) * (weights) + (sum))

#if INTERLEAVED

INLINE Values load_corners(const global SourceBits* plane, const int* corners, int count) {
    return decode_values(load_source(plane + corners[0], count));
}

#if TAPS > 1
INLINE float16 blend_plane(const global SourceBits* plane, const int* corners, Steps steps,
                           const Windows* windows, int count, bool careful) {
    float16 sum = 0;
    UNROLL for (int ky = 0; ky < TAPS; ++ky) {
        float16 row = 0;
        UNROLL for (int kx = 0; kx < TAPS; ++kx) {
            const float16 taps = load_corners(plane + ky * steps.y + kx * steps.x, corners, count);
            row = add_tap(row, taps, windows->weights[0][kx], int16, careful);
        }
        sum = add_tap(sum, row, windows->weights[1][ky], int16, careful);
    }
    return sum;
}
#endif

#else

#define ROW_BYTES (TAPS * SOURCE_BYTES)
#include "sample/cpu/rows.cl"

#define tap_bits(words, kx) ((words)[(kx)*SOURCE_BYTES / 4] >> (kx)*SOURCE_BYTES % 4 * 8)

INLINE Values decode_words(uint8 low, uint8 high) {
    return decode_values(CONVERT_TO(SOURCE_RAW, ((uint16)(low, high))));
}

#if TAPS == 1
INLINE Values load_corners(const global SourceBits* plane, const int* corners, int count) {
    return decode_words(load_far_rows(plane, corners, 0), load_far_rows(plane, corners, 8));
}
#else
// Eight pixels at a time, whose corners fit in registers.
INLINE float16 blend_plane(const global SourceBits* plane, const int* corners, Steps steps,
                           const Windows* windows, int count, bool careful) {
    float8 sums[2] = {(float8)0, (float8)0};
    UNROLL for (int side = 0; side < 2; ++side) {
#define WEIGHTS(axis, k) ((const float8*)&windows->weights[axis][k])[side]
        int held[LANES / 2];
        UNROLL for (int i = 0; i < LANES / 2; ++i) {
            held[i] = ((const volatile int*)corners)[side * LANES / 2 + i];
        }
        UNROLL for (int ky = 0; ky < TAPS; ++ky) {
            uint8 words[4];
            load_words(plane + ky * steps.y, held, words);
            float8 row = 0;
            UNROLL for (int kx = 0; kx < TAPS; kx += 2) {
                const float16 taps = decode_words(tap_bits(words, kx), tap_bits(words, kx + 1));
                row = add_tap(row, taps.lo, WEIGHTS(0, kx), int8, careful);
                row = add_tap(row, taps.hi, WEIGHTS(0, kx + 1), int8, careful);
            }
            sums[side] = add_tap(sums[side], row, WEIGHTS(1, ky), int8, careful);
            conceal_vector(sums[side]);
        }
    }
    return (float16)(sums[0], sums[1]);
}
#endif

#endif
