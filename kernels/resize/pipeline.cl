// The arithmetic of a resize: weighing taps, ending a pass, and finishing a result.
//   FIXED_POINT    integer weights, and 8 bits after every pass
//   OPENCV_LINEAR  with FIXED_POINT: OpenCV's two passes instead
//   QUANTIZE       round to the source's type first, and how; between SOURCE_MIN and SOURCE_MAX
//   NORMALIZE      subtract a mean and divide by a deviation
//   FILL           some outputs lie outside the picture
#include "resize/axes.cl"

#if !COPY_BITS
INLINE Value weight_at(TABLES, int position) {
    return ((const global Value*)tables)[position];
}

// Pass 0 reads the source.
INLINE Value add_tap(int pass, Value sum, Value value, Value weight) {
#if OPENCV_LINEAR
    if (pass == 1) {
        return sum + (value * weight >> 16);
    }
#endif
    return value * weight + sum;
}

INLINE Value first_term(int pass, Value value, Value weight) {
#if FIXED_POINT
    return add_tap(pass, 0, value, weight);
#else
    return value * weight;
#endif
}

INLINE Value end_pass(int pass, Axis axis, Value sum) {
#if OPENCV_LINEAR
    return pass == 0 ? sum >> 4 : (sum + 2) >> 2;
#elif FIXED_POINT
    return clamp((sum + (1 << axis.fixed_bits >> 1)) >> axis.fixed_bits, 0, 255);
#else
    return sum;
#endif
}
#endif

#if QUANTIZE == QUANTIZE_NEAREST_EVEN
#define quantize(value) rint(value)
#elif QUANTIZE == QUANTIZE_HALF_UP
#define quantize(value) floor((value) + 0.5f)
#elif QUANTIZE == QUANTIZE_TRUNCATE
#define quantize(value) trunc(TRUNCATION_MARGIN*(value))
#endif

// `constants` is the position of the channel's ChannelConstants.
INLINE Result finish(TABLES, int constants, Value value, bool inside) {
#if NORMALIZE || FILL
    const global ChannelConstants* channel = (const global ChannelConstants*)(tables + constants);
#endif
    Result result = value;
#if QUANTIZE
    result = clamp(quantize(result), (float)SOURCE_MIN, (float)SOURCE_MAX);
#endif
#if NORMALIZE
    result = (result - channel->mean) * channel->inverse_deviation;
#endif
#if FILL
    if (!inside) {
        result = result_from_bits(channel->fill[0], channel->fill[1]);
    }
#endif
    return result;
}
