// Cubic and wider filters, in 1-D to 3-D. A work-item blends four channels of one pixel by walking
// all of its taps: along x, then y, then z, unless the arithmetic wants y first.
// An output's entry in an axis's table is its first source index, its number of taps, which is 0
// outside the picture, and their weights.
// Options: those of resize.cl.
#include "plain/resize.cl"

// Where an output's entries lie in the tables, in bytes: fewer registers than what they hold.
typedef struct {
    uint x, y, z;
} Windows;

INLINE uint window_of(SourceAxis axis, int output) {
    return (uint)(axis.table + output * axis.pitch) * 4;
}

INLINE int word_of(TABLES, uint window, int k) {
    return *(TablePointer)((const global uchar*)tables + (window + (uint)k * 4));
}

#define first_of_window(window) word_of(tables, window, 0)
#define taps_in(window) word_of(tables, window, 1)
#define weight_in(window, k) as_value(word_of(tables, window, 2 + (k)))

// Thousands of taps are summed in blocks, which keeps the rounding error of float32 small.
// Integers need only one sum.
#define BLOCK_TAPS 64

// OpenCL has no recursion, so each pass is a function of its own that calls the one before.
#define DEFINE_PASS(name, previous, axis, pass)                                               \
    INLINE Values name(SOURCE, TABLES, const PlainResize* p, Windows windows, Cursor start,   \
                       const Channels* channels) {                                            \
        const int count = taps_in(windows.axis);                                              \
        Values total = 0;                                                                     \
        for (int block = 0; block < count; block += BLOCK_TAPS) {                             \
            Values sum = FIXED_POINT ? total : 0;                                             \
            for (int k = block; k < min(count, block + BLOCK_TAPS); ++k) {                    \
                const Cursor tap = along(start, p->axis, first_of_window(windows.axis) + k);  \
                sum = add_tap(pass, sum, previous(source, tables, p, windows, tap, channels), \
                              weight_in(windows.axis, k));                                    \
            }                                                                                 \
            total = FIXED_POINT ? sum : total + sum;                                          \
        }                                                                                     \
        return end_pass(pass, p->axis.fixed_bits, total);                                     \
    }

#define read_tap(source, tables, p, windows, tap, channels) read_pixel(source, tap, channels)
DEFINE_PASS(blend_row, read_tap, x, 0)
DEFINE_PASS(blend_plane, blend_row, y, 1)

// A launch that blends three axes has too few taps to need blocks.
INLINE Values blend_volume(SOURCE, TABLES, const PlainResize* p, Windows windows, Cursor start,
                           const Channels* channels) {
    Values sum = 0;
    for (int k = 0; k < taps_in(windows.z); ++k) {
        const Cursor plane = along(start, more->z, first_of_window(windows.z) + k);
        sum = add_tap(2, sum, blend_plane(source, tables, p, windows, plane, channels),
                      weight_in(windows.z, k));
    }
    return end_pass(2, more->z.fixed_bits, sum);
}

INLINE bool resample(SOURCE, TABLES, const PlainResize* p, Output at, Cursor plane,
                     const Channels* channels, Values* values) {
    // For y to come first, the host has swapped the source's x and y.
    const bool swaps = (FIXED_POINT || QUANTIZE == QUANTIZE_EACH_PASS) && more->y_first;
    const Windows windows = {window_of(p->x, swaps ? at.y : at.x),
                             window_of(p->y, swaps ? at.x : at.y),
                             DEPTH ? window_of(more->z, at.z) : 0};
    *values = DEPTH ? blend_volume(source, tables, p, windows, plane, channels)
                    : blend_plane(source, tables, p, windows, plane, channels);
    return taps_in(windows.x) > 0 && taps_in(windows.y) > 0 && (!DEPTH || taps_in(windows.z) > 0);
}

KERNEL plain_convolve(SOURCE, DESTINATION, TABLES, const PlainResize p) {
    resize(source, destination, tables, &p);
}
