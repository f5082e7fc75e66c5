// The pass along x: GROUP_ROWS entries of the table of rows become as many rows of the ring.
//   X_PASS  what the lanes of a vector are:
//     X_CHANNELS  a pixel's channels, which share their taps
//     X_COLUMNS   neighbouring outputs whose taps lie close enough for a permute to find them
//     X_ROWS      sixteen rows, which share their taps; it takes a transposition before and after
#include "resize/cpu/load_columns.cl"

// From row to row of the line, in vectors. A constant takes no register, and the odd part keeps
// rows out of each other's cache sets.
#define LINE_PITCH (line_capacity / LANES / GROUP_ROWS + 5)

// A Block describes one vector of a ring row: a vector of the places of its first taps in the
// line, then a vector of weights for each tap. For X_COLUMNS, a place is the start of the window
// times 16, plus the lane in it. Eight lanes share a window of eight values, or four lanes one of
// sixteen bytes.
#if COPY_BITS
#define block_words(taps) BLOCK_WORDS(0 * (taps))
#define block_weight(block, tap, lane) 0
#define block_weights(block, tap) 0
#else
#define block_words(taps) BLOCK_WORDS(taps)
#define block_weight(block, tap, lane) ((const global Value*)(block))[LANES * (1 + (tap)) + (lane)]
#define block_weights(block, tap) ((const global UnalignedValues*)(block))[1 + (tap)].value
#endif

#if X_PASS == X_CHANNELS

INLINE void blend_pixel(const CpuResizeParameters* p, Taps taps, int known_taps, int channels,
                        const Value* from, Value* to) {
    const int pitch = p->source.pixel_pitch;
    // The last vector may reach into the next pixel, which is written later.
    ROLLED for (int c = 0; c < channels; c += LANES) {
        Values sum = EMPTY_SUM;
        FOR_EACH_TAP(k, known_taps, taps.count,
                     sum = add_tap(sum, ((const UnalignedValues*)(from + k * pitch + c))->value,
                                   taps.weights[k]));
        ((UnalignedValues*)(to + c))->value = end_x_pass(sum, p->x.fixed_bits);
    }
}

INLINE void blend_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                          int rows, Values* line, Values* ring) {
    TAKES_PATH(lanes_are_channels);
    load_row(tables, p, tile, first_row, line, 1);
    ROLLED for (int x = 0; x < tile->width; ++x) {
        const Taps taps = taps_of(tables, p->x.taps, tile->first_x + x);
        const Value* from =
            (Value*)line + (taps.first - tile->columns.first) * p->source.pixel_pitch;
        Value* to = (Value*)ring + x * p->destination.pixel_pitch;
        WITH_KNOWN_TAPS(known, taps.count, blend_pixel(p, taps, known, tile->channels, from, to));
    }
}

#elif X_PASS == X_COLUMNS

// The taps of a Block that lie `offset` elements past its first ones.
INLINE Values pick_taps(const LineVector* line, int16 places, const global int* block,
                        size_t offset) {
#if BYTE_LINES
#define WINDOW(lane) ((const Unaligned_uchar16*)((uchar*)line + offset + (block[lane] >> 4)))->value
    return (int16)(pick_bytes(WINDOW(0), WINDOW(4), places.lo),
                   pick_bytes(WINDOW(8), WINDOW(12), places.hi));
#else
#define WINDOW(lane) ((const UNALIGNED(int8)*)((int*)line + offset + (block[lane] >> 4)))->value
    return as_values((int16)(permute(WINDOW(0), places.lo), permute(WINDOW(8), places.hi)));
#endif
}

INLINE void blend_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                          int rows, Values* memory, Values* ring) {
    TAKES_PATH(lanes_are_columns);
    LineVector* line = (LineVector*)memory;
    const int ring_pitch = p->destination.pitch / LANES;
    ROLLED for (int r = 0; r < rows; ++r) {
        load_row(tables, p, tile, first_row + r, line + r * LINE_PITCH, 1);
    }
    const global SourceBits* next_rows[GROUP_ROWS];
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
        const int row = min(first_row + GROUP_ROWS + r, p->last_row);
        next_rows[r] = tile->source + tables[p->rows.first + row] * to_index(p->y.source_step);
    }
    const int taps = p->x.taps.taps;
#if !COPY_BITS
    const int tap_pitch = p->source.pixel_pitch;
#endif
    const global int* block = tables + tile->columns.blocks;
    ROLLED for (int b = 0; b < tile->columns.block_count; ++b, block += block_words(taps)) {
        const int16 places = as_int16(load_uint((const global uint*)block, LANES));
        // Memory brings the next rows while these are blended.
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            fetch_early(next_rows[r] + (block[0] >> 4));
#if BYTE_LINES
            fetch_early(next_rows[r] + (block[8] >> 4));
#endif
        }
        // No window begins with padding.
        Values sums[GROUP_ROWS];
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            sums[r] = add_tap(EMPTY_SUM, pick_taps(line + r * LINE_PITCH, places, block, 0),
                              block_weights(block, 0));
        }
#if !COPY_BITS
        ROLLED for (int k = 1; k < taps; ++k) {
            UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
                const Values values =
                    pick_taps(line + r * LINE_PITCH, places, block, k * tap_pitch);
                sums[r] = add_padded_tap(sums[r], values, block_weights(block, k));
            }
        }
#endif
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            ring[r * ring_pitch + b] = end_x_pass(sums[r], p->x.fixed_bits);
        }
    }
}

#else

INLINE void blend_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                          int rows, Values* line, Values* ring) {
    TAKES_PATH(lanes_are_rows);
    load_columns(tables, p, tile, first_row, rows, line);
    const int taps = p->x.taps.taps;
    const global int* block = tables + tile->columns.blocks;
    ROLLED for (int b = 0; b < tile->columns.block_count; ++b, block += block_words(taps)) {
        int16 square[LANES];
        // As many sums at once as sixteen registers of eight lanes leave room for.
        ROLLED for (int first = 0; first < LANES; first += 4) {
            Values sums[4] = {EMPTY_SUM, EMPTY_SUM, EMPTY_SUM, EMPTY_SUM};
            const Column* columns = (Column*)line;
            ROLLED for (int k = 0; k < taps; ++k, columns += p->source.pixel_pitch) {
                UNROLL for (int i = 0; i < 4; ++i) {
                    sums[i] = add_padded_tap(sums[i], column_values(columns[block[first + i]]),
                                             block_weight(block, k, first + i));
                }
            }
            UNROLL for (int i = 0; i < 4; ++i) {
                square[first + i] = as_int16(end_x_pass(sums[i], p->x.fixed_bits));
            }
        }
        transpose(square);
        UNROLL for (int r = 0; r < LANES; ++r) {
            ring[r * (p->destination.pitch / LANES) + b] = as_values(square[r]);
        }
    }
}

#endif

// Spare lanes are computed too, and stray denormals would slow them down.
INLINE void clear_line(const CpuResizeParameters* p, Values* memory) {
    LineVector* line = (LineVector*)memory;
    const int length = p->source.pitch / LANES;
    ROLLED for (int r = 0; r < GROUP_ROWS; ++r, line += X_PASS == X_ROWS ? length : LINE_PITCH) {
        ROLLED for (int v = 0; v < length; ++v) {
            line[v] = 0;
        }
    }
}
