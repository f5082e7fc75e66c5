// The arithmetic of a resize: weighing taps, ending a pass, and finishing a result.
//   FIXED_POINT    integer weights, and 8 bits after every pass
//   OPENCV_LINEAR  with FIXED_POINT: OpenCV's two passes instead, and which
//   QUANTIZE       round to the source's type first, and how; between SOURCE_MIN and SOURCE_MAX
//   STAYS_IN_RANGE  no blend can leave the range of the source's type
//   NORMALIZE      subtract a mean and divide by a deviation
//   FILL           some outputs lie outside the picture
#include "lib/instructions.cl"
#include "lib/stages.h"
#include "lib/values.cl"

#if FIXED_POINT
#define as_value as_int
#else
#define as_value as_float
#endif

// These take a Value or a vector of them. Pass 0 reads the source. A sum starts with first_term;
// outside OpenCV's arithmetic it may start with 0.
#if OPENCV_LINEAR == OPENCV_TRUNCATING
// The second pass drops 16 bits of each product. The last one's fall off with the final shift.
#define add_tap(pass, sum, value, weight) \
    ((value) * (weight) + ((sum) & ((pass) == 1 ? ~0xffff : ~0)))
#define first_term(pass, value, weight) ((value) * (weight) + ((pass) == 1 ? 2 << 16 : 0))
#define end_pass(pass, fixed_bits, sum) ((sum) >> ((pass) == 0 ? 4 : (pass) == 1 ? 18 : 0))
#else
#define first_term(pass, value, weight) ((value) * (weight))
#define add_tap(pass, sum, value, weight) ((value) * (weight) + (sum))
#if OPENCV_LINEAR == OPENCV_EXACT
#define end_pass(pass, fixed_bits, sum) ((pass) == 1 ? ((sum) + (1 << 15)) >> 16 : (sum))
#elif QUANTIZE == QUANTIZE_EACH_PASS
#define end_pass(pass, fixed_bits, sum) \
    clamp(floor((sum) + 0.5f), (float)SOURCE_MIN, (float)SOURCE_MAX)
#elif FIXED_POINT
#if STAYS_IN_RANGE
#define end_pass(pass, fixed_bits, sum) (((sum) + (1 << (fixed_bits) >> 1)) >> (fixed_bits))
#else
// The bounds have the sum's type: Oclgrind miscomputes a vector's clamp between scalars.
#define end_pass(pass, fixed_bits, sum) \
    clamp(((sum) + (1 << (fixed_bits) >> 1)) >> (fixed_bits), (sum)*0, (sum)*0 + 255)
#endif
#else
#define end_pass(pass, fixed_bits, sum) (sum)
#endif
#endif

#if QUANTIZE == QUANTIZE_NEAREST_EVEN
#define quantize(value) rint(value)
#define quantize_to_int round_to_int
#elif QUANTIZE == QUANTIZE_HALF_UP
#define quantize(value) small_floor((value) + 0.5f)
// Unsigned results saturate below zero, and NVIDIA truncates faster.
#define quantize_to_int(value) \
    (SOURCE_MIN < 0 ? floor_to_int((value) + 0.5f) : convert_int((value) + 0.5f))
#elif QUANTIZE == QUANTIZE_TRUNCATE
#define quantize(value) trunc(TRUNCATION_MARGIN*(value))
#define quantize_to_int(value) convert_int(TRUNCATION_MARGIN*(value))
#else
#define quantize_to_int round_to_int
#endif

// `constants` is the position of the channel's ChannelConstants.
INLINE Result finish(TABLES, int constants, Value value, bool inside) {
#if NORMALIZE || FILL
    const global ChannelConstants* channel = (const global ChannelConstants*)(tables + constants);
#endif
#if INTEGER_RESULTS && !FIXED_POINT
    Result result = quantize_to_int(value);
#elif !QUANTIZE || QUANTIZE == QUANTIZE_EACH_PASS
    Result result = value;
#elif STAYS_IN_RANGE
    Result result = quantize(value);
#else
    Result result = clamp(quantize(value), (float)SOURCE_MIN, (float)SOURCE_MAX);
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
