// The taps of a window along one axis.
//   ADJACENT_TAPS  the source's step along x is one element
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

INLINE Taps find_taps(SampleAxis axis, float cubic_coefficient, float coordinate) {
    const float pixel = find_pixel(axis, coordinate);
    Taps taps;
#if TAPS == 1
    const float first = round_to_pixel(pixel);
    taps.weight[0] = 1;
#elif TAPS == 2
    const float first = floor(pixel);
    taps.weight[1] = pixel - first;
    taps.weight[0] = 1 - taps.weight[1];
#else
    const float first = floor(pixel) - 1;
    const float4 weights = cubic_weights(cubic_coefficient, pixel - floor(pixel));
    taps.weight[0] = weights.x;
    taps.weight[1] = weights.y;
    taps.weight[2] = weights.z;
    taps.weight[3] = weights.w;
#endif

    taps.start = (int)first;
    taps.first = STRAIGHT_WINDOW ? taps.start : 0;
    UNROLL for (int k = 0; k < TAPS; ++k) {
        taps.inside[k] = (PADDING != PADDING_ZEROS && k == 0) || has_pixel(axis, taps.start + k);
        taps.shift[k] = STRAIGHT_WINDOW ? k : pixel_of(axis, taps.start + k);
    }
    return taps;
}
