// From the source to a line of values in private memory.
//   MAY_BLEND_ON_LOAD  the parameters say whether rows and planes are blended on the way
#include "resize/cpu/load_frame.cl"

// Bytes are widened only when they are picked, because a permute reaches twice as many of them.
#define BYTE_LINES (FIXED_POINT && X_PASS == X_COLUMNS)
#if BYTE_LINES
typedef uchar16 LineVector;
#else
typedef Values LineVector;
#endif

#if SOURCE_YUV

INLINE void load_row(TABLES, const CpuResizeParameters* p, const Tile* tile, int row,
                     LineVector* line, int spacing) {
    const global FrameAxis* ways = FRAME->ways;
    const global FrameAxis* down = ways + p->y.source_step.x;
    const FrameRow top = moved((FrameRow){tile->source, tile->u, tile->v},
                               ways + p->z.source_step.x + p->batch.source_step.x, tile->frame);
    const bool blends = MAY_BLEND_ON_LOAD && !COPY_BITS && p->blends_on_load;
    const Taps y = blends ? taps_of(tables, p->rows, row) : (Taps){tables[p->rows.first + row]};
    const FrameRow first = moved(top, down, y.first);
    const int end = tile->columns.first + tile->columns.width;
    ROLLED for (int run = 0; run < tile->channels; ++run) {
        LineVector* to = line + run * (p->source.run_pitch / LANES) * spacing;
#define COLOURS_IN(row) load_colour(&FRAME->colours, tile->first_colour + run, row, x, FRAME->width)
        ROLLED for (int x = tile->columns.first; x < end; x += LANES, to += spacing) {
            Values values = EMPTY_SUM;
            if (blends) {
                ROLLED for (int k = 0; k < y.count; ++k) {
                    values =
                        add_tap(values, decode_values(COLOURS_IN(moved(top, down, y.first + k))),
                                y.weights[k]);
                }
                values = end_pass(values, p->y.fixed_bits);
            } else {
                values = decode_values(COLOURS_IN(first));
            }
#if BYTE_LINES
            *to = CONVERT(uchar, values);
#else
            *to = values;
#endif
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
    const Runs runs = runs_of(&p->source, tile->columns.width, tile->channels);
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
