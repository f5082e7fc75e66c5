// Reading a box, and placing its samples. A box is divided into a bin for each output pixel, and a
// bin has evenly spaced samples:
//
//   start        bin
//     |  x   x  |  x   x  |  x   x  |      RoIAlign, with 2 samples
//     x         x         x         x      crop-and-resize, whose samples are the bins' edges
//
// The float steps are the frameworks' own, since a sample just past the source counts as outside.
// Options: those of coordinates.cl, where WARP is WARP_ROI_ALIGN or WARP_CROP, and
//   INDEX_BYTES  of the batch indices that lie beside the boxes, or 0
#include "sample/coordinates.cl"

#if INDEX_BYTES
#define BOXES COORDINATES, const global uchar* restrict indices
#define boxes coordinates, indices
#else
#define BOXES COORDINATES
#define boxes coordinates
#endif

// One axis of a box.
typedef struct {
    float start, bin;
    int samples;  // in each bin
    int source_length;
} Side;

typedef struct {
    Side x, y;
    int batch;  // -1 if the source has no such item
    int gives_nan;
} Box;

INLINE Side find_side(const BoxRules* rules, float from, float to, int source_length, int bins) {
#if WARP == WARP_CROP
    const float last = source_length - 1;
    const Side side = {rounded_product(bins > 1 ? from : 0.5f * (from + to), last),
                       bins > 1 ? quotient(rounded_product(to - from, last), bins - 1) : 0, 1,
                       source_length};
#else
    const float offset = rules->aligned ? 0.5f : 0;
    const float start = rounded_product(from, rules->scale) - offset;
    const float size = (rounded_product(to, rules->scale) - offset) - start;
    const float bin = quotient(!rules->aligned && size < 1 && isfinite(size) ? 1 : size, bins);
    const Side side = {start, bin,
                       (int)fmin(fmax(ceil(bin), rules->least_samples), rules->most_samples),
                       source_length};
#endif
    return side;
}

INLINE int find_batch(BOXES, const BoxRules* rules, CoordinateCursor row, int number) {
#if INDEX_BYTES
    const global int* words = (const global int*)(indices + to_bytes(rules->indices_origin)) +
                              (size_t)min(number, rules->last_box) * (INDEX_BYTES / 4);
    const int batch = INDEX_BYTES == 4 || words[1] == 0 ? words[0] : -1;
#else
    int batch = min(number, rules->source_batches - 1);
    if (rules->first_column > 0) {
        const float index = read_coordinate(coordinates, row);
        batch = index > -1 && index < 0x1p31f ? (int)index : -1;
    }
#endif
    return batch >= 0 && batch < rules->source_batches ? batch : -1;
}

// A box that gives NaN or has no source has no samples.
INLINE Box read_box(BOXES, Step origin, const BoxRules* rules, int number, int width, int height) {
    MOVE_COORDINATES_BY(origin);
    const CoordinateCursor first = {coordinate_origin(origin), 0};
    const CoordinateCursor row = advance(first, rules->box, number);
#define CORNER(k) \
    read_coordinate(coordinates, advance(row, rules->column, rules->first_column + (k)))
    const int x = WARP == WARP_CROP, y = 1 - x;
    Box box = {find_side(rules, CORNER(x), CORNER(x + 2), rules->source_width, width),
               find_side(rules, CORNER(y), CORNER(y + 2), rules->source_height, height),
               find_batch(boxes, rules, row, number), 0};
    box.gives_nan = box.batch >= 0 && !(isfinite(box.x.start) && isfinite(box.x.bin) &&
                                        isfinite(box.y.start) && isfinite(box.y.bin));
    if (box.batch < 0 || box.gives_nan) {
        box.x.samples = box.y.samples = 0;
    }
    return box;
}

INLINE float bin_start(Side side, int bin) {
    return side.start + rounded_product(bin, side.bin);
}

INLINE float sample_position(Side side, int bin, int k) {
    return WARP == WARP_CROP
               ? bin_start(side, bin)
               : bin_start(side, bin) + quotient(rounded_product(k + 0.5f, side.bin), side.samples);
}

// RoIAlign repeats the edge for one pixel.
INLINE bool meets_source(Side side, float low, float high) {
    const int rim = WARP == WARP_ROI_ALIGN;
    return high >= -rim && low <= side.source_length - 1 + rim;
}

// The samples that need to be looked at. Most bins of a huge box have none.
INLINE int samples_to_try(Side side, int bin) {
    const float from = bin_start(side, bin), to = from + side.bin;
    return meets_source(side, fmin(from, to), fmax(from, to)) ? side.samples : 0;
}

// The two pixels around a sample.
typedef struct {
    int low, high;
    float high_weight;
} Pair;

// False if the sample is outside.
INLINE bool find_pair(Side side, int bin, int k, Pair* pair) {
    const float position = sample_position(side, bin, k);
    const float pixel = fmin(fmax(position, 0), side.source_length - 1);
    pair->low = (int)pixel;
    pair->high = WARP == WARP_CROP ? (int)ceil(pixel) : min(pair->low + 1, side.source_length - 1);
    pair->high_weight = pixel - pair->low;
    return meets_source(side, position, position);
}
