// From a coordinate to the taps along one axis. No coordinate leads outside the source.
//   TAPS                     1 nearest, 2 linear, 4 cubic
//   PADDING                  PADDING_ZEROS, PADDING_BORDER, PADDING_REFLECTION or PADDING_WRAP
//   FUSED_MAPPING            coordinates become pixels with a fused multiply-add
//   TIES_UP                  nearest rounds a half up, not to even
//   REFLECT_BEFORE_ROUNDING  nearest reflects the coordinate, not the rounded index
#include "lib/base.cl"
#include "sample/parameters.h"

#define REPEATS (PADDING == PADDING_REFLECTION || PADDING == PADDING_WRAP)
// Otherwise the window lies where the padded coordinate does.
#define PADS_EACH_TAP (PADDING == PADDING_WRAP || (TAPS == 4 && PADDING != PADDING_ZEROS))

INLINE bool gives_nan(float coordinate) {
    return REPEATS ? !isfinite(coordinate) : isnan(coordinate);
}

// Unlike clamp(), this is defined for NaN.
INLINE float confine(float value, float low, float high) {
    return fmin(fmax(value, low), high);
}

INLINE float to_pixels(SampleAxis axis, float coordinate) {
#if FUSED_MAPPING
    return multiply_add(coordinate + axis.bias, axis.scale, axis.shift);
#else
    return rounded_product(coordinate + axis.bias, axis.scale) + axis.shift;
#endif
}

INLINE float pad(SampleAxis axis, float pixel) {
#if PADDING == PADDING_REFLECTION
    const float from_mirror = pixel - axis.mirror;
    const float distance =
        fabs(multiply_add(-rint(from_mirror * axis.inverse_period), axis.period, from_mirror));
    pixel = fmin(distance, axis.period - distance) + axis.mirror;
#elif PADDING == PADDING_WRAP
    pixel = multiply_add(-rint(pixel * axis.inverse_period), axis.period, pixel);
    pixel += pixel < 0 ? axis.period : 0;
#endif
    return confine(pixel, 0, axis.source_length - 1);
}

INLINE float round_to_pixel(float pixel) {
#if TIES_UP
    return floor(pixel + 0.5f);
#else
    return rint(pixel);
#endif
}

INLINE float4 cubic_weights(float a, float t) {
    const float u = 1 - t;
    return (float4)(a * t * u * u, ((a + 2) * t - (a + 3)) * t * t + 1,
                    ((a + 2) * u - (a + 3)) * u * u + 1, a * u * t * t);
}

// Whether a tap may read a pixel, and which.
INLINE bool has_pixel(SampleAxis axis, int tap) {
    return PADS_EACH_TAP || (uint)tap < (uint)axis.source_length;
}

INLINE int pixel_of(SampleAxis axis, int tap) {
#if PADS_EACH_TAP && REPEATS
    return (int)pad(axis, tap);
#else
    return clamp(tap, 0, axis.source_length - 1);
#endif
}

// Where the window lies, in pixels. Its floor fits in an int.
INLINE float find_pixel(SampleAxis axis, float coordinate) {
    float pixel = to_pixels(axis, coordinate);
#if PADDING == PADDING_ZEROS || (PADDING == PADDING_BORDER && TAPS == 4)
    pixel = confine(pixel, -4, axis.source_length + 4);
#elif PADS_EACH_TAP
    pixel = confine(pixel, -0x1p30f, 0x1p30f);
#else
#if TAPS == 1 && !REFLECT_BEFORE_ROUNDING
    pixel = round_to_pixel(pixel);
#endif
    pixel = pad(axis, pixel);
#endif
    return pixel;
}
