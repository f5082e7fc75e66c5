// The taps of a window along one axis.
//   ADJACENT_TAPS  the source's step along x is one element
#include "lib/instructions.cl"
#include "sample/padding.cl"

// A straight window is the pixels from `first` on, inside the source or not, so adjacent taps share
// one address. In any other, every tap is a pixel that can be read.
#if ADJACENT_TAPS && !PADS_EACH_TAP
#define STRAIGHT_WINDOW 1
#else
#define STRAIGHT_WINDOW 0
#endif

// Tap k is the pixel first + shift[k], which stands in for start + k.
typedef struct {
    int start, first;
    int shift[TAPS];
    float weight[TAPS];
    int inside[TAPS];  // not bool: NVIDIA's compiler would keep the struct in memory
} Taps;

// A window is clear if no padding touches it, and it lies within MOST_WHOLE pixels. These give it
// the same taps as the general steps do, in fewer instructions.
INLINE float clear_pixel(SampleAxis axis, float coordinate) {
    return REPEATS && !PADS_EACH_TAP ? find_pixel(axis, coordinate) : to_pixels(axis, coordinate);
}

INLINE float whole_pixel(float pixel) {
    return TAPS == 1 && !TIES_UP ? pixel + WHOLE : whole_floor(TAPS == 1 ? pixel + 0.5f : pixel);
}

INLINE int window_start(float whole) {
    return (int)(as_uint(whole) - as_uint(WHOLE)) - (TAPS == 4);
}

INLINE bool is_clear(SampleAxis axis, float coordinate) {
    const uint starts = clamp(axis.source_length - (TAPS - 1), 0, MOST_WHOLE);
    const int is_inside = (uint)window_start(whole_pixel(clear_pixel(axis, coordinate))) < starts;
    return is_inside & !(REPEATS && gives_nan(coordinate));
}

INLINE Taps find_taps(SampleAxis axis, float cubic_coefficient, float coordinate, bool clear) {
    const float pixel = clear ? clear_pixel(axis, coordinate) : find_pixel(axis, coordinate);
    const float below = clear       ? whole_pixel(pixel) - WHOLE
                        : TAPS == 1 ? round_to_pixel(pixel)
                                    : floor(pixel);
    Taps taps;
#if TAPS == 1
    taps.weight[0] = 1;
#elif TAPS == 2
    taps.weight[1] = pixel - below;
    taps.weight[0] = 1 - taps.weight[1];
#else
    const float4 weights = cubic_weights(cubic_coefficient, pixel - below);
    taps.weight[0] = weights.x;
    taps.weight[1] = weights.y;
    taps.weight[2] = weights.z;
    taps.weight[3] = weights.w;
#endif

    taps.start = clear ? window_start(whole_pixel(pixel)) : (int)(TAPS == 4 ? below - 1 : below);
    taps.first = clear || STRAIGHT_WINDOW ? taps.start : 0;
    UNROLL for (int k = 0; k < TAPS; ++k) {
        taps.inside[k] =
            clear || (PADDING != PADDING_ZEROS && k == 0) || has_pixel(axis, taps.start + k);
        taps.shift[k] = clear || STRAIGHT_WINDOW ? k : pixel_of(axis, taps.start + k);
    }
    return taps;
}
