// RoIAlign and crop-and-resize. A work-item reads its box, and pools the samples of one bin in four
// channels. A sample outside the source counts as the fill, and so does a bin without samples.
// Options: those of sampled_slice.cl and sample/boxes.cl, and
//   POOL  one of the four below
#include "plain/sample_parameters.h"
#include "plain/sampled_slice.cl"
#include "sample/boxes.cl"

#define POOL_AVERAGE 1
#define POOL_NEAREST 2  // of one sample, which picks a pixel
#define POOL_LARGEST_SAMPLE 3
#define POOL_LARGEST_TAP 4

#define TAKES_LARGEST (POOL == POOL_LARGEST_SAMPLE || POOL == POOL_LARGEST_TAP)

#define more ((const global PlainBoxesTables*)tables)

// Unlike fmax(), this keeps a NaN.
INLINE Values larger(Values a, Values b) {
    return a > b || isnan(a) ? a : b;
}

INLINE Values pool(Values a, Values b) {
    return TAKES_LARGEST ? larger(a, b) : a + b;
}

INLINE Values read_tap(SOURCE, TABLES, const PlainBoxes* p, Output at, int item, int x, int y) {
    const Cursor plane = moved(first_pixel(tables, p->origins), more->source_batch_step, item);
    const Cursor pixel = moved(moved(plane, p->source_y_step, y), p->source_x_step, x);
    const Channels channels =
        find_slice(tables, more->channels, more->source_channel_step, &p->grid, at);
    return read_pixel(source, pixel, &channels);
}

// Pools one more sample into `row`.
INLINE Values add_sample(SOURCE, TABLES, const PlainBoxes* p, Output at, int item, Pair x, Pair y,
                         Values row) {
#if POOL == POOL_NEAREST
    return read_tap(source, tables, p, at, item, x.high_weight < 0.5f ? x.low : x.high,
                    y.high_weight < 0.5f ? y.low : y.high);
#else
    Values total = POOL == POOL_LARGEST_SAMPLE ? (Values)0 : row;
    for (int tap = 0; tap < tap_turns(4); ++tap) {
        const bool right = tap & 1, below = tap & 2;
        const float weight = (below ? y.high_weight : 1 - y.high_weight) *
                             (right ? x.high_weight : 1 - x.high_weight);
        const Values term = weight * read_tap(source, tables, p, at, item, right ? x.high : x.low,
                                              below ? y.high : y.low);
        total = POOL == POOL_LARGEST_TAP ? larger(total, term) : total + term;
    }
    return POOL == POOL_LARGEST_SAMPLE ? larger(row, total) : total;
#endif
}

KERNEL plain_roi_align(SOURCE, DESTINATION, BOXES, TABLES, const PlainBoxes p) {
    AGREE_WITH_HOST(p, 0);
    Output at;
    if (!find_output(&p.grid, tables, &at)) {
        return;
    }
    const Box box =
        read_box(boxes, p.origins.coordinates, &p.rules, at.batch, p.grid.width, p.grid.height);
    MOVE_SOURCE_TO(p.origins);
    const DestinationOffset place = place_of(tables, p.origins.destination, &p.grid, at);

    const Values nothing = TAKES_LARGEST ? -INFINITY : 0;
    const int columns = samples_to_try(box.x, at.x);
    const int rows = columns > 0 ? samples_to_try(box.y, at.y) : 0;
    Values values = nothing;
    int inside = 0;
    for (int ky = 0; ky < rows; ++ky) {
        Pair x, y;
        if (!find_pair(box.y, at.y, ky, &y)) {
            continue;
        }
        Values row = nothing;
        for (int kx = 0; kx < columns; ++kx) {
            if (find_pair(box.x, at.x, kx, &x)) {
                row = add_sample(source, tables, &p, at, box.batch, x, y, row);
                ++inside;
            }
        }
        values = pool(values, row);
    }

    const int count = max(box.x.samples * box.y.samples, 1);
    if (!TAKES_LARGEST) {
        values *= quotient(1, count);
    }
    if (inside < count) {
        const float share = TAKES_LARGEST ? 1 : quotient(count - inside, count);
        values = pool(values, share * slice_fill(tables, more->channels, &p.grid, at));
    }
    write_slice(destination, tables, more->channels, p.origins.destination, &p.grid, place, at,
                box.gives_nan ? (Values)NAN : values);
}
