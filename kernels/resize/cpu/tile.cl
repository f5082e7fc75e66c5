// The part of a resize that one work-item makes, and the arithmetic of its passes.
//   BYTE_LINES  a line holds the source's bytes, which are widened only when they are blended
// Other options: those of lib/stages.cl, and X_PASS, which blend_columns.cl describes.
#include "lib/frame.h"
#include "lib/vector_elements.cl"
#include "resize/cpu/lanes.cl"
#include "resize/cpu/parameters.h"

#define X_CHANNELS 1
#define X_COLUMNS 2
#define X_ROWS 3

typedef struct {
    int first, count;
    const global Value* weights;
} Taps;

typedef struct {
    const global SourceBits* source;  // at the first pixel that is read, in row 0
#if SOURCE_YUV
    const global SourceBits *u, *v;  // these and `source` are then at the planes' starts
    int frame;
#endif
    global DestinationBits* destination;
    ColumnTile columns;
    Taps z;
    int first_x, width, first_channel, channels, loaded_channels;
    bool inside;  // along z and the batch
} Tile;

// The pieces of a row that are contiguous in memory.
typedef struct {
    int count, length;
} Runs;

typedef UNALIGNED(Values) UnalignedValues;
typedef JOIN(SOURCE_RAW, 16) Samples;

// Of unsigned samples that have been widened.
#if COPY_BITS || FIXED_POINT
#define values_of(integers) (integers)
#else
#define values_of(integers) CONVERT(float, integers)
#endif

#if BYTE_LINES
typedef uchar16 LineVector;
#define to_line(samples) (samples)
#define from_line decode_values
#else
typedef Values LineVector;
#define to_line decode_values
#define from_line(vector) (vector)
#endif

// Adding anything to -0 leaves it as it is.
#define EMPTY_SUM ((Values)(Value)-0.0f)

// Runs `statement` with the constant `known` equal to `count` if that is a usual one, and else 0.
#define KNOWN_TAPS_CASE(known, count, statement) \
    {                                            \
        const int known = count;                 \
        statement;                               \
    }
#if COPY_BITS
#define WITH_KNOWN_TAPS(known, count, statement) KNOWN_TAPS_CASE(known, 1, statement)
#else
#define WITH_KNOWN_TAPS(known, count, statement) \
    if ((count) == 1)                            \
        KNOWN_TAPS_CASE(known, 1, statement)     \
    else if ((count) == 2)                       \
        KNOWN_TAPS_CASE(known, 2, statement)     \
    else if ((count) == 4)                       \
        KNOWN_TAPS_CASE(known, 4, statement)     \
    else                                         \
        KNOWN_TAPS_CASE(known, 0, statement)
#endif

// Unrolled if the count is known, so that weights and addresses stay in registers.
#define FOR_EACH_TAP(k, known, count, statement)               \
    UNROLL for (int k = 0; k < 4; ++k) {                       \
        if (k < (known)) {                                     \
            statement;                                         \
        }                                                      \
    }                                                          \
    ROLLED for (int k = 0; (known) == 0 && k < (count); ++k) { \
        statement;                                             \
    }

INLINE int first_tap(TABLES, TapTable table, int index) {
    return table.first < 0 ? index : tables[table.first + index];
}

INLINE Taps taps_of(TABLES, TapTable table, int index) {
    return (Taps){tables[table.first + index], tables[table.count + index],
                  (const global Value*)tables + table.weights + index * table.taps};
}

INLINE bool is_inside(const RowAxis* axis, int index) {
    return index >= axis->inside_begin && index < axis->inside_end;
}

INLINE Runs runs_of(const RowLayout* layout, int pixels, int channels) {
    if (layout->runs == one_run) {
        return (Runs){1, (pixels - 1) * layout->pixel_pitch + channels};
    }
    return layout->runs == run_per_pixel ? (Runs){pixels, channels} : (Runs){channels, pixels};
}

// Vector `number` from `from` on, in a row that has `left` elements from there.
INLINE Samples samples_at(const global SourceBits* from, int number, int left) {
    left -= number * LANES;
    return left > 0 ? load_source(from + number * LANES, min(left, LANES)) : (Samples)0;
}

INLINE Values add_tap(Values sum, Values values, Values weights) {
#if COPY_BITS
    return values;
#else
    return values * weights + sum;
#endif
}

// For a window that is padded with zero weights, under which anything may lie.
INLINE Values add_padded_tap(Values sum, Values values, Values weights) {
    const Values added = add_tap(sum, values, weights);
    const bool is_finite = COPY_BITS || sizeof(SourceBits) == 1;
    return is_finite ? added : as_int16(weights) != 0 ? added : sum;
}

INLINE Values end_pass(Values sum, int fixed_bits) {
#if FIXED_POINT
    return confine_int((sum + (1 << fixed_bits >> 1)) >> fixed_bits, 0, 255);
#elif QUANTIZE == QUANTIZE_EACH_PASS
    return confine(round_down(sum + 0.5f), SOURCE_MIN, SOURCE_MAX);
#else
    return sum;
#endif
}

#if OPENCV_LINEAR == OPENCV_EXACT
#define end_x_pass(sum, fixed_bits) (sum)
#define add_y_tap add_tap
#define end_y_pass(sum, fixed_bits) (((sum) + (1 << 15)) >> 16)
#elif OPENCV_LINEAR == OPENCV_TRUNCATING
#define end_x_pass(sum, fixed_bits) ((sum) >> 4)
#define add_y_tap(sum, values, weight) ((sum) + high_product(values, weight))
#define end_y_pass(sum, fixed_bits) (((sum) + 2) >> 2)
#else
#define end_x_pass end_pass
#define add_y_tap add_tap
#define end_y_pass end_pass
#endif
