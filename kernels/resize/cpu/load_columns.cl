// From sixteen source rows to a line of columns, in which lane r belongs to row r.
//   TURNED_STEP  elements from row to row, if the source is turned; else 0
#include "resize/cpu/load_rows.cl"

#if X_PASS != X_ROWS
#elif TURNED_STEP

// Channel `c` of sixteen pixels whose channels alternate.
INLINE Samples channel_of(const Samples* pixels, int c) {
#define LANE(i) ((const SourceBits*)pixels)[TURNED_STEP * (i) + c]
#define FOUR(i) LANE(i), LANE(i + 1), LANE(i + 2), LANE(i + 3)
    return (Samples)(FOUR(0), FOUR(4), FOUR(8), FOUR(12));
}

// The rows lie side by side in memory, so a column is a plain load.
INLINE void load_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                         int rows, Values* line) {
    TAKES_PATH(turned_columns);
    LineVector* to = (LineVector*)line;
    const global int* columns = tables + p->rows.first + tile->columns.first;
#if SOURCE_YUV
    const FrameRow top = top_of_frame(tables, p, tile);
#endif
    ROLLED for (int x = 0; x < tile->columns.width; ++x, to += p->source.pixel_pitch) {
#if SOURCE_YUV
        const FrameRow row = moved(top, FRAME->ways + p->x.source_step.x, columns[x]);
        fetch_early(row.y + first_row * LUMA_STEP + CPU_CACHE_LINE);
        fetch_early(row.u + first_row / 2 * CHROMA_STEP + CPU_CACHE_LINE);
        load_colours(&FRAME->colours, row, first_row, FRAME->width - first_row, to);
#else
        const global SourceBits* from = tile->source + (columns[x] * to_index(p->x.source_step) +
                                                        (Index)first_row * TURNED_STEP);
#if TURNED_STEP == 1
        ROLLED for (int c = 0; c < tile->loaded_channels; ++c) {
            fetch_early(from + 4 * LANES);
            to[c] = to_line(load_source(from, rows));
            from += to_index(p->source.run_step);
        }
#else
        Samples pixels[TURNED_STEP];
        UNROLL for (int k = 0; k < TURNED_STEP; ++k) {
            fetch_early(from + (2 * TURNED_STEP + k) * LANES);
            pixels[k] = samples_at(from, k, (rows - 1) * TURNED_STEP + tile->loaded_channels);
        }
        UNROLL for (int c = 0; c < TURNED_STEP; ++c) {
            to[c] = to_line(channel_of(pixels, c));
        }
#endif
#endif
    }
}

#elif BYTE_LINES

// Bytes stay bytes, so that one transposition moves four times as many.
#define SQUARE_BYTES (4 * LANES)

INLINE int16 load_bytes(const global uchar* from, int count) {
    if (count >= SQUARE_BYTES) {
        return as_int16(((const global Unaligned_uint16*)from)->value);
    }
    int16 words = 0;
    ROLLED for (int i = 0; i < count; i += LANES) {
        ((uchar16*)&words)[i / LANES] = load_uchar(from + i, min(count - i, LANES));
    }
    return words;
}

INLINE void load_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                         int rows, Values* line) {
    const Runs runs = runs_of(&p->source, tile->columns.width, tile->loaded_channels);
    const Index row_step = to_index(p->y.source_step);
    const global int* source_rows = tables + p->rows.first + first_row;
    const global uchar* from = tile->source;
    int16 square[LANES] = {0};
    ROLLED for (int run = 0; run < runs.count; ++run, from += to_index(p->source.run_step)) {
        LineVector* to = (LineVector*)line + run * p->source.run_pitch;
        ROLLED for (int i = 0; i < runs.length; i += SQUARE_BYTES) {
            ROLLED for (int r = 0; r < rows; ++r) {
                const global uchar* bytes = from + source_rows[r] * row_step + i;
                fetch_early(bytes + 4 * SQUARE_BYTES);
                square[r] = load_bytes(bytes, runs.length - i);
            }
            transpose(square);
            UNROLL for (int word = 0; word < LANES; ++word) {
                *(int16*)(to + i + 4 * word) = sort_bytes(square[word]);
            }
        }
    }
}

#else

INLINE void load_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                         int rows, Values* line) {
    ROLLED for (int r = 0; r < rows; ++r) {
        load_row(tables, p, tile, first_row + r, line + r, LANES);
    }
    ROLLED for (int column = 0; column < p->source.pitch - LANES; column += LANES) {
        transpose((int16*)line + column);
    }
}

#endif
