// From a coordinate to the taps along one axis. No coordinate leads outside the source.
//   TAPS             1 nearest, 2 linear, 4 cubic
//   PADDING          PADDING_ZEROS, PADDING_BORDER or PADDING_REFLECTION
//   FUSED            coordinates become pixels with a fused multiply-add
//   TIES_UP          nearest rounds a half up, not to even
//   ADJACENT_TAPS    the source's step along x is one element
//   FOLD_FIRST       nearest reflects the coordinate, not the rounded index
#include "common/base.cl"
#include "parameters/sample.h"

#define PADDING_ZEROS 1
#define PADDING_BORDER 2
#define PADDING_REFLECTION 3

// A straight window is the pixels from `first` on, inside the source or not, so adjacent taps share
// one address. In any other, every tap is a pixel that can be read.
#if defined(ADJACENT_TAPS) && (TAPS < 4 || PADDING == PADDING_ZEROS)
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

INLINE bool gives_nan(float coordinate) {
    return PADDING == PADDING_REFLECTION ? !isfinite(coordinate) : isnan(coordinate);
}

// Unlike clamp(), this is defined for NaN.
INLINE float confine(float value, float low, float high) {
    return fmin(fmax(value, low), high);
}

INLINE float to_pixels(SampleAxis axis, float coordinate) {
#ifdef FUSED
    return fma(coordinate + axis.bias, axis.scale, axis.shift);
#else
    return rounded_product(coordinate + axis.bias, axis.scale) + axis.shift;
#endif
}

INLINE float pad(SampleAxis axis, float pixel) {
#if PADDING == PADDING_REFLECTION
    const float from_mirror = pixel - axis.mirror;
    const float distance =
        fabs(fma(-rint(from_mirror * axis.inverse_period), axis.period, from_mirror));
    pixel = fmin(distance, axis.period - distance) + axis.mirror;
#endif
    return confine(pixel, 0, axis.source_length - 1);
}

INLINE float round_to_pixel(float pixel) {
#ifdef TIES_UP
    return floor(pixel + 0.5f);
#else
    return rint(pixel);
#endif
}

INLINE void cubic_weights(float a, float t, float* weights) {
    const float u = 1 - t;
    weights[0] = a * t * u * u;
    weights[1] = ((a + 2) * t - (a + 3)) * t * t + 1;
    weights[2] = ((a + 2) * u - (a + 3)) * u * u + 1;
    weights[3] = a * u * t * t;
}

// Whether a tap may read a pixel, and which. A coordinate of fewer than four taps is padded
// already.
INLINE bool has_pixel(SampleAxis axis, int tap) {
    return (PADDING != PADDING_ZEROS && TAPS == 4) || (uint)tap < (uint)axis.source_length;
}

INLINE int pixel_of(SampleAxis axis, int tap) {
#if TAPS == 4 && PADDING == PADDING_REFLECTION
    return (int)pad(axis, tap);
#else
    return clamp(tap, 0, axis.source_length - 1);
#endif
}

INLINE Taps find_taps(SampleAxis axis, float cubic_coefficient, float coordinate) {
    float pixel = to_pixels(axis, coordinate);
#if PADDING == PADDING_ZEROS || (PADDING == PADDING_BORDER && TAPS == 4)
    pixel = confine(pixel, -4, axis.source_length + 4);
#elif TAPS == 4
    pixel = confine(pixel, -0x1p30f, 0x1p30f);
#else
#if TAPS == 1 && !defined(FOLD_FIRST)
    pixel = round_to_pixel(pixel);
#endif
    pixel = pad(axis, pixel);
#endif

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
    cubic_weights(cubic_coefficient, pixel - floor(pixel), taps.weight);
#endif

    taps.start = (int)first;
    taps.first = STRAIGHT_WINDOW ? taps.start : 0;
    UNROLL for (int k = 0; k < TAPS; ++k) {
        taps.inside[k] = (PADDING != PADDING_ZEROS && k == 0) || has_pixel(axis, taps.start + k);
        taps.shift[k] = STRAIGHT_WINDOW ? k : pixel_of(axis, taps.start + k);
    }
    return taps;
}
