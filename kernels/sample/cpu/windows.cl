// From coordinates to windows that lie wholly in the source, with the padding folded into their
// weights. Every axis of the source must be at least TAPS long.
// Options: those of sample/padding.cl, whose arithmetic this repeats on vectors, and
//   FILL  what lies outside the source is not zero
#include "sample/cpu/points.cl"

// The weight of a pixel that is in the window only to keep it inside. It is left out, so that it
// brings in no NaN. A tap's own weight is never -0.
#define NO_TAP (-0.0f)
#define is_tap(weights) (as_int16(weights) != as_int(NO_TAP))

// The windows of sixteen pixels. A NaN coordinate makes the last axis's first weight NaN.
typedef struct {
    int16 corner;  // in elements
    float16 weights[RANK][TAPS];
#if FILL
    float16 filled;  // what the taps outside add
#endif
} Windows;

INLINE float16 to_pixels(const SampleAxis* axis, float16 coordinate) {
#if FUSED_MAPPING
    return fused(coordinate + axis->bias, axis->scale, axis->shift);
#else
    return fused(coordinate + axis->bias, axis->scale, 0) + axis->shift;
#endif
}

INLINE float16 pad(const SampleAxis* axis, float16 pixel) {
#if PADDING == PADDING_REFLECTION
    const float16 from_mirror = pixel - axis->mirror;
    const float16 periods = round_to_even(from_mirror * axis->inverse_period);
    const float16 distance = magnitude(fused(-periods, axis->period, from_mirror));
    const float16 rest = axis->period - distance;
    pixel = (distance < rest ? distance : rest) + axis->mirror;
#endif
    return confine(pixel, 0, axis->source_length - 1);
}

#if TIES_UP
#define round_to_pixel(pixel) round_down((pixel) + 0.5f)
#else
#define round_to_pixel round_to_even
#endif

INLINE float16 find_pixel(const SampleAxis* axis, float16 coordinate) {
    const float16 pixel = to_pixels(axis, coordinate);
#if PADDING == PADDING_ZEROS || (PADDING == PADDING_BORDER && TAPS == 4)
    return confine(pixel, -4, axis->source_length + 4);
#elif TAPS == 4
    return confine(pixel, -0x1p30f, 0x1p30f);
#elif TAPS == 1 && !REFLECT_BEFORE_ROUNDING
    return pad(axis, round_to_pixel(pixel));
#else
    return pad(axis, pixel);
#endif
}

// Returns the first tap.
INLINE float16 weigh_taps(float16 pixel, float a, float16* weights) {
#if TAPS == 1
    weights[0] = 1;
    return round_to_pixel(pixel);
#else
    const float16 t = pixel - round_down(pixel), u = 1 - t;
#if TAPS == 2
    weights[0] = u;
    weights[1] = t;
#else
    weights[0] = a * t * u * u + 0.0f;
    weights[1] = ((a + 2) * t - (a + 3)) * t * t + 1;
    weights[2] = ((a + 2) * u - (a + 3)) * u * u + 1;
    weights[3] = a * u * t * t + 0.0f;
#endif
    return round_down(pixel) - (TAPS / 2 - 1);
#endif
}

// Returns the window's first pixel, and adds the weight of the taps outside to `lost`.
INLINE int16 find_window(const SampleAxis* axis, float cubic_coefficient, float16 coordinate,
                         float16* folded, float16* lost) {
    float16 weights[TAPS];
    const float16 first = weigh_taps(find_pixel(axis, coordinate), cubic_coefficient, weights);
    const int last_start = axis->source_length - TAPS;
    int16 places[TAPS];  // in the window
#if TAPS == 4 && PADDING != PADDING_ZEROS
    int16 start = last_start;
    UNROLL for (int k = 0; k < TAPS; ++k) {
        places[k] = CONVERT(int, pad(axis, first + k));
        start = places[k] < start ? places[k] : start;
    }
    UNROLL for (int k = 0; k < TAPS; ++k) {
        // Only huge coordinates, whose taps float32 cannot count, need confining.
        places[k] = confine_int(places[k] - start, 0, TAPS - 1);
    }
#else
    const int16 start = confine_int(CONVERT(int, first), 0, last_start);
    UNROLL for (int k = 0; k < TAPS; ++k) {
        places[k] = CONVERT(int, first) - start + k;
        *lost += as_uint16(places[k]) < TAPS ? 0 : weights[k];
    }
#endif
    UNROLL for (int j = 0; j < TAPS; ++j) {
        folded[j] = NO_TAP;
        UNROLL for (int k = 0; k < TAPS; ++k) {
            folded[j] = places[k] == j ? folded[j] + weights[k] : folded[j];
        }
    }
    return start;
}

// Most vectors lie wholly inside, where nothing is folded. Returns false if this one does not.
INLINE bool find_inner_windows(const SampleParameters* p, const float16* at, Windows* windows) {
    float16 pixels[RANK];
    int16 inside = -1, corner = 0;
    UNROLL for (int a = 0; a < RANK; ++a) {
        pixels[a] = to_pixels(p->axes + a, at[a]);
        // Only a pixel between the bounds gives differences of opposite sign.
        inside &= ~as_int16(pixels[a] - (TAPS / 2 - 1)) &
                  as_int16(pixels[a] - (p->axes[a].source_length - TAPS / 2));
    }
    if (!every_lane(inside.lo & inside.hi)) {
        return false;
    }
    TAKES_PATH(inner_windows);
    UNROLL for (int a = 0; a < RANK; ++a) {
        const float16 first = weigh_taps(pixels[a], p->cubic_coefficient, windows->weights[a]);
        corner += p->axes[a].source_step.x * CONVERT(int, first);
    }
    windows->corner = corner;
#if FILL
    windows->filled = 0;
#endif
    return true;
}

INLINE void find_windows(const SampleParameters* p, const float16* at, Windows* windows) {
    // A reflection of the coordinate rounds even those that it leaves in place.
#if TAPS == 4 || (TAPS == 2 && PADDING != PADDING_REFLECTION)
    if (find_inner_windows(p, at, windows)) {
        return;
    }
#endif
    int16 corner = 0, is_nan = 0;
    float16 outside = 0;
    UNROLL for (int a = 0; a < RANK; ++a) {
        float16 lost = 0;
        corner += p->axes[a].source_step.x *
                  find_window(p->axes + a, p->cubic_coefficient, at[a], windows->weights[a], &lost);
        outside = (1 - lost) * outside + lost;
        is_nan |= PADDING == PADDING_REFLECTION ? ~(magnitude(at[a]) < INFINITY) : at[a] != at[a];
    }
    windows->corner = corner;
    float16* last = windows->weights[RANK - 1];
    *last = is_nan ? NAN : TAPS == 1 ? (outside != 0 ? NO_TAP : (float16)1) : *last;
#if FILL
    windows->filled = outside != 0 ? outside * as_float(p->fill[0]) : 0;
#endif
}
