// Linear, in 1-D to 3-D. A work-item blends four channels of one pixel: along x, then y, then z.
// An output's entry in an axis's table is two source indices and their weights. The first index is
// -1 outside the picture. Any pixel offset is in those tables.
// Options: those of resize.cl, and
//   LONG_X  x's entries would outweigh the tensors, so they come in blocks instead: a source index,
//           then each output's distance from it in fixed point, or -1 outside the picture
#include "plain/resize.cl"

typedef struct {
    int low, high;
    Value low_weight, high_weight;
} Taps;

INLINE Taps taps_of(TABLES, SourceAxis axis, int output) {
    const int4 words = *(const global int4*)entry(tables, axis, output, 4);
    const Taps taps = {words.s0, words.s1, as_value(words.s2), as_value(words.s3)};
    return taps;
}

#if LONG_X
INLINE Taps x_taps_of(TABLES, SourceAxis axis, int output) {
    const global int* block =
        tables + axis.table + output / long_block_outputs * (1 + long_block_outputs);
    const int place = block[1 + output % long_block_outputs];
    const int low = place == -1 ? -1 : block[0] + (int)((uint)place >> long_fraction_bits);
    const int fraction = lane_of(place, long_fraction_bits);
    // A lone tap is read twice, as 0 times infinity is NaN.
    const float share = fraction == 0 ? 0.5f : fraction * (1.0f / (1 << long_fraction_bits));
    const Taps taps = {low, low + (fraction != 0), 1 - share, share};
    return taps;
}
#else
#define x_taps_of taps_of
#endif

INLINE Values blend(int pass, SourceAxis axis, Taps taps, Values low, Values high) {
    const Values sum = first_term(pass, low, taps.low_weight);
    return end_pass(pass, axis.fixed_bits, add_tap(pass, sum, high, taps.high_weight));
}

INLINE Values blend_row(SOURCE, const PlainResize* p, Taps x, Cursor row,
                        const Channels* channels) {
    return blend(0, p->x, x, read_pixel(source, along(row, p->x, x.low), channels),
                 read_pixel(source, along(row, p->x, x.high), channels));
}

INLINE Values blend_plane(SOURCE, const PlainResize* p, Taps x, Taps y, Cursor plane,
                          const Channels* channels) {
    return blend(1, p->y, y, blend_row(source, p, x, along(plane, p->y, y.low), channels),
                 blend_row(source, p, x, along(plane, p->y, y.high), channels));
}

INLINE bool resample(SOURCE, TABLES, const PlainResize* p, Output at, Cursor plane,
                     const Channels* channels, Values* values) {
    const Taps x = x_taps_of(tables, p->x, at.x);
    const Taps y = taps_of(tables, p->y, at.y);
    if ((x.low | y.low) < 0) {
        return false;
    }
#if DEPTH
    const SourceAxis depth = more->z;
    const Taps z = taps_of(tables, depth, at.z);
    if (z.low < 0) {
        return false;
    }
    *values = blend(2, depth, z, blend_plane(source, p, x, y, along(plane, depth, z.low), channels),
                    blend_plane(source, p, x, y, along(plane, depth, z.high), channels));
#else
    *values = blend_plane(source, p, x, y, plane, channels);
#endif
    return true;
}

KERNEL plain_interp(SOURCE, DESTINATION, TABLES, const PlainResize p) {
    resize(source, destination, tables, &p);
}
