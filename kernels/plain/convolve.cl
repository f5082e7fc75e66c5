// Cubic and wider filters, in 1-D to 3-D. A work-item blends four channels of one pixel by walking
// all of its taps: along x, then y, then z, unless the arithmetic wants y first.
// An output's entry in an axis's table is its first source index, its number of taps, which is 0
// outside the picture, and their weights.
// Options: those of resize.cl.
#include "plain/resize.cl"

typedef struct {
    SourceAxis axis;
    int first, count;
    const global Value* weights;
} Window;

typedef struct {
    Window x, y, z;
} Windows;

INLINE Window window_of(TABLES, SourceAxis axis, int output) {
    const TablePointer words = entry(tables, axis, output, axis.pitch);
    const Window window = {axis, words[0], words[1], (const global Value*)(words + 2)};
    return window;
}

// Thousands of taps are summed in blocks, which keeps the rounding error of float32 small.
#define BLOCK_TAPS 64

// OpenCL has no recursion, so each pass is a function of its own that calls the one before.
#define DEFINE_PASS(name, previous, along_axis, pass)                                            \
    INLINE Values name(SOURCE, const Windows* windows, Cursor start, const Channels* channels) { \
        const Window window = windows->along_axis;                                               \
        Values total = 0;                                                                        \
        for (int block = 0; block < window.count; block += BLOCK_TAPS) {                         \
            Values sum = 0;                                                                      \
            for (int k = block; k < min(window.count, block + BLOCK_TAPS); ++k) {                \
                const Cursor tap = along(start, window.axis, window.first + k);                  \
                sum = add_tap(pass, sum, previous(source, windows, tap, channels),               \
                              window.weights[k]);                                                \
            }                                                                                    \
            total += sum;                                                                        \
        }                                                                                        \
        return end_pass(pass, window.axis.fixed_bits, total);                                    \
    }

#define read_tap(source, windows, tap, channels) read_pixel(source, tap, channels)
DEFINE_PASS(blend_row, read_tap, x, 0)
DEFINE_PASS(blend_plane, blend_row, y, 1)
DEFINE_PASS(blend_volume, blend_plane, z, 2)

INLINE bool resample(SOURCE, TABLES, const PlainResize* p, Output at, Cursor plane,
                     const Channels* channels, Values* values) {
    const Window x = window_of(tables, p->x, at.x);
    const Window y = window_of(tables, p->y, at.y);
    const bool swaps = (FIXED_POINT || QUANTIZE == QUANTIZE_EACH_PASS) && more->y_first;
#if DEPTH
    const Windows windows = {swaps ? y : x, swaps ? x : y, window_of(tables, more->z, at.z)};
    *values = blend_volume(source, &windows, plane, channels);
#else
    const Windows windows = {swaps ? y : x, swaps ? x : y, y};
    *values = blend_plane(source, &windows, plane, channels);
#endif
    return x.count > 0 && y.count > 0 && windows.z.count > 0;
}

KERNEL plain_convolve(SOURCE, DESTINATION, TABLES, const PlainResize p) {
    resize(source, destination, tables, &p);
}
