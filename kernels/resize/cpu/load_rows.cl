// From the source to a line of values in private memory.
//   MAY_BLEND_ON_LOAD  the parameters say whether rows and planes are blended on the way
#include "resize/cpu/load_frame.cl"

#if SOURCE_YUV

// Puts one of the rows that `y` blends into a vector of each colour, `pitch` apart.
INLINE void add_colours(TABLES, FrameRow row, int x, int pixels, bool is_first, Value weight,
                        LineVector* to, int pitch) {
    LineVector rgb[3];
    load_colours(&FRAME->colours, row, x, pixels, rgb);
    UNROLL for (int c = 0; c < 3; ++c) {
#if MAY_BLEND_ON_LOAD
        to[c * pitch] = add_tap(is_first ? EMPTY_SUM : to[c * pitch], rgb[c], weight);
#else
        to[c * pitch] = rgb[c];
#endif
    }
}

INLINE void load_row(TABLES, const CpuResizeParameters* p, const Tile* tile, int entry,
                     LineVector* line, int spacing) {
    const FrameRow top = top_of_frame(tables, p, tile);
    const Taps y = taps_of(tables, p->rows, entry);
    const int pitch = p->source.run_pitch / LANES * spacing;
    const int end = tile->columns.first + tile->columns.width;
    const int end_of_whole_loads = min(end, FRAME->width - 2 * LANES);
    ROLLED for (int k = 0; k < y.count; ++k) {
        const FrameRow row = moved(top, FRAME->ways + p->y.source_step.x, y.first + k);
        LineVector* to = line;
        int x = tile->columns.first;
        ROLLED for (; x < end_of_whole_loads; x += LANES, to += spacing) {
            add_colours(tables, row, x, 2 * LANES, k == 0, y.weights[k], to, pitch);
        }
        ROLLED for (; x < end; x += LANES, to += spacing) {
            add_colours(tables, row, x, FRAME->width - x, k == 0, y.weights[k], to, pitch);
        }
    }
}

#else

// The rows and planes that are blended into one line.
typedef struct {
    Taps y, z;
    Index y_step, z_step;
    Index ahead;  // of what a later line will need
    int rows_ahead;
    int fixed_bits;
} Window;

// As many as keep the multipliers busy through a long window, and fit in sixteen registers.
#define VECTORS_AT_ONCE 3
#define NOT_BLENDED (-1)

// `vectors` adjacent ones, of `count` lanes each. A window with `known_taps` has so many rows, of
// one plane.
INLINE void load_vectors(const Window* window, int known_taps, const global SourceBits* from,
                         int vectors, int count, LineVector* to, int spacing) {
#define EACH_VECTOR UNROLL for (int v = 0; v < VECTORS_AT_ONCE; ++v) if (v < vectors)
    const int rows_ahead = known_taps == NOT_BLENDED ? X_PASS != X_COLUMNS
                           : known_taps != 0         ? known_taps
                                                     : window->rows_ahead;
    const global SourceBits* coming = from + window->ahead;
    ROLLED for (int k = 0; k < rows_ahead; ++k, coming += window->y_step) {
        EACH_VECTOR {
            fetch_early(coming + v * LANES);
        }
    }
    if (known_taps == NOT_BLENDED) {
        *to = to_line(load_source(from, count));
        return;
    }
    Values sums[VECTORS_AT_ONCE] = {EMPTY_SUM, EMPTY_SUM, EMPTY_SUM};
    const int planes = known_taps != 0 ? 1 : window->z.count;
    ROLLED for (int kz = 0; kz < planes; ++kz, from += window->z_step) {
        const global SourceBits* row = from;
        Values plane[VECTORS_AT_ONCE] = {EMPTY_SUM, EMPTY_SUM, EMPTY_SUM};
        FOR_EACH_TAP(ky, known_taps, window->y.count, {
            EACH_VECTOR {
                plane[v] = add_tap(plane[v], decode_values(load_source(row + v * LANES, count)),
                                   window->y.weights[ky]);
            }
            row += window->y_step;
        });
        EACH_VECTOR {
            sums[v] = add_tap(sums[v], plane[v], window->z.weights[kz]);
        }
    }
    EACH_VECTOR {
#if BYTE_LINES
        to[v * spacing] = CONVERT(uchar, end_pass(sums[v], window->fixed_bits));
#else
        to[v * spacing] = end_pass(sums[v], window->fixed_bits);
#endif
    }
}

INLINE void load_runs(TABLES, const CpuResizeParameters* p, const Tile* tile, const Window* window,
                      int known_taps, LineVector* line, int spacing) {
    const Runs runs = runs_of(&p->source, tile->columns.width, tile->loaded_channels);
    const global SourceBits* row = tile->source + window->y.first * window->y_step;
    ROLLED for (int run = 0; run < runs.count; ++run) {
        const bool is_listed = X_PASS == X_CHANNELS && p->listed_pixels >= 0;
        if (is_listed) {
            TAKES_PATH(listed_pixels);
        }
        const global SourceBits* from =
            row + (is_listed ? tables[p->listed_pixels + tile->columns.first + run] : run) *
                      to_index(p->source.run_step);
        LineVector* to = line + run * ((uint)p->source.run_pitch / LANES) * spacing;
        int i = 0;
        ROLLED for (; known_taps == 0 && i + VECTORS_AT_ONCE * LANES <= runs.length;
                    i += VECTORS_AT_ONCE * LANES, to += VECTORS_AT_ONCE * spacing) {
            load_vectors(window, known_taps, from + i, VECTORS_AT_ONCE, LANES, to, spacing);
        }
        ROLLED for (; i + LANES <= runs.length; i += LANES, to += spacing) {
            load_vectors(window, known_taps, from + i, 1, LANES, to, spacing);
        }
        if (i < runs.length) {
            load_vectors(window, known_taps, from + i, 1, (uint)runs.length % LANES, to, spacing);
        }
    }
}

// Loads entry `row` of the table of rows into every `spacing`th vector of `line`.
INLINE void load_row(TABLES, const CpuResizeParameters* p, const Tile* tile, int row,
                     LineVector* line, int spacing) {
    Window window = {{tables[p->rows.first + row]},
                     tile->z,
                     to_index(p->y.source_step),
                     to_index(p->z.source_step),
                     GROUP_ROWS * to_index(p->y.source_step),
                     1,
                     p->y.fixed_bits};
#if MAY_BLEND_ON_LOAD && !COPY_BITS
    if (p->blends_on_load) {
        TAKES_PATH(blended_on_load);
        window.y = taps_of(tables, p->rows, row);
        const int step = tables[p->rows.first + min(row + 1, p->last_row)] - window.y.first;
        window.ahead = max(step, window.y.count) * window.y_step;
        window.rows_ahead = row == p->last_row ? window.y.count : min(step, window.y.count);
        if (window.y.count == 2 && window.z.count == 1) {
            load_runs(tables, p, tile, &window, 2, line, spacing);
        } else {
            load_runs(tables, p, tile, &window, 0, line, spacing);
        }
        return;
    }
#endif
    load_runs(tables, p, tile, &window, NOT_BLENDED, line, spacing);
}

#endif
