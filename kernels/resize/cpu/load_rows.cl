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
    int fixed_bits;
} Window;

INLINE Values blend_window(const Window* window, const global SourceBits* from, int count) {
    Values sum = EMPTY_SUM;
    ROLLED for (int kz = 0; kz < window->z.count; ++kz, from += window->z_step) {
        const global SourceBits* row = from;
        Values plane = EMPTY_SUM;
        ROLLED for (int ky = 0; ky < window->y.count; ++ky, row += window->y_step) {
            plane = add_tap(plane, decode_values(load_source(row, count)), window->y.weights[ky]);
        }
        sum = add_tap(sum, plane, window->z.weights[kz]);
    }
    return end_pass(sum, window->fixed_bits);
}

INLINE LineVector load_vector(const Window* window, bool blends, const global SourceBits* from,
                              int count) {
#if BYTE_LINES
    return blends ? CONVERT(uchar, blend_window(window, from, count)) : load_source(from, count);
#else
    return blends ? blend_window(window, from, count) : decode_values(load_source(from, count));
#endif
}

INLINE void load_runs(const CpuResizeParameters* p, const Tile* tile, const Window* window,
                      bool blends, LineVector* line, int spacing) {
    const Runs runs = runs_of(&p->source, tile->columns.width, tile->loaded_channels);
    const global SourceBits* from = tile->source + window->y.first * window->y_step;
    ROLLED for (int run = 0; run < runs.count; ++run, from += to_index(p->source.run_step)) {
        LineVector* to = line + run * (p->source.run_pitch / LANES) * spacing;
        int i = 0;
        ROLLED for (; i + LANES <= runs.length; i += LANES, to += spacing) {
            if (blends || X_PASS != X_COLUMNS) {
                fetch_early(from + i + window->ahead);
            }
            *to = load_vector(window, blends, from + i, LANES);
        }
        if (i < runs.length) {
            *to = load_vector(window, blends, from + i, runs.length % LANES);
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
                     p->y.fixed_bits};
#if MAY_BLEND_ON_LOAD && !COPY_BITS
    if (p->blends_on_load) {
        TAKES_PATH(blended_on_load);
        window.y = taps_of(tables, p->rows, row);
        load_runs(p, tile, &window, true, line, spacing);
        return;
    }
#endif
    load_runs(p, tile, &window, false, line, spacing);
}

#endif
