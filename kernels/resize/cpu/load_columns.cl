// From sixteen source rows to a line of columns, in which lane r belongs to row r.
#include "resize/cpu/lanes.cl"
#include "resize/cpu/load_rows.cl"

#if X_PASS != X_ROWS
#elif FIXED_POINT && !MAY_BLEND_ON_LOAD && !SOURCE_YUV

// The 8-bit pipelines mostly blend x first, on every source row. Bytes stay bytes here, so that one
// transposition moves four times as many.
typedef uchar16 Column;
#define column_values(column) CONVERT(int, column)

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
    const Runs runs = runs_of(&p->source, tile->columns.width, tile->channels);
    const Index row_step = to_index(p->y.source_step);
    const global int* source_rows = tables + p->rows.first + first_row;
    const global uchar* from = tile->source;
    int16 square[LANES] = {0};
    ROLLED for (int run = 0; run < runs.count; ++run, from += to_index(p->source.run_step)) {
        Column* to = (Column*)line + run * p->source.run_pitch;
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

typedef Values Column;
#define column_values(column) (column)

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
