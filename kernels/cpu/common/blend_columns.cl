// The pass along x: GROUP_ROWS entries of the table of rows become as many rows of the ring.
//   X_PASS  what the lanes of a vector are:
//     X_CHANNELS  a pixel's channels, which share their taps
//     X_COLUMNS   neighbouring outputs whose taps lie within one vector, so a permute finds them
//     X_ROWS      sixteen rows, which share their taps; it takes a transposition before and after
#include "cpu/common/load_columns.cl"

#define X_CHANNELS 1
#define X_COLUMNS 2
#define X_ROWS 3

// A Block describes one vector of a ring row: a vector of the places of its first taps in the
// line, then a vector of weights for each tap. For X_COLUMNS, a place is the start of the window
// times 16, plus the lane in it.
#ifdef COPY_BITS
#define block_words(taps) LANES
#define block_weight(block, tap, lane) 0
#define block_weights(block, tap) 0
#else
#define block_words(taps) (LANES * (1 + (taps)))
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

INLINE void blend_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                          int rows, Values* line, Values* ring) {
    const int line_pitch = p->source.pitch / LANES;
    ROLLED for (int r = 0; r < rows; ++r) {
        load_row(tables, p, tile, first_row + r, line + r * line_pitch, 1);
    }
    const int taps = p->x.taps.taps;
    const global int* block = tables + tile->columns.blocks;
    ROLLED for (int b = 0; b < tile->columns.block_count; ++b, block += block_words(taps)) {
        const int16 places = as_int16(load_uint((const global uint*)block, LANES));
        const Value* window = (Value*)line + (block[0] >> 4);
        Values sums[GROUP_ROWS];
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            sums[r] = EMPTY_SUM;
        }
        ROLLED for (int k = 0; k < taps; ++k, window += p->source.pixel_pitch) {
            UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
                const Values values = ((const UnalignedValues*)window)[r * line_pitch].value;
                sums[r] = add_padded_tap(sums[r], as_values(permute(as_int16(values), places)),
                                         block_weights(block, k));
            }
        }
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            ring[r * (p->destination.pitch / LANES) + b] = end_x_pass(sums[r], p->x.fixed_bits);
        }
    }
}

#else

INLINE void blend_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                          int rows, Values* line, Values* ring) {
    load_columns(tables, p, tile, first_row, rows, line);
    const int taps = p->x.taps.taps;
    const global int* block = tables + tile->columns.blocks;
    ROLLED for (int b = 0; b < tile->columns.block_count; ++b, block += block_words(taps)) {
        Values sums[LANES];
        UNROLL for (int lane = 0; lane < LANES; ++lane) {
            sums[lane] = EMPTY_SUM;
        }
        const Column* columns = (Column*)line;
        ROLLED for (int k = 0; k < taps; ++k, columns += p->source.pixel_pitch) {
            UNROLL for (int lane = 0; lane < LANES; ++lane) {
                sums[lane] = add_padded_tap(sums[lane], column_values(columns[block[lane]]),
                                            block_weight(block, k, lane));
            }
        }
        int16 square[LANES];
        UNROLL for (int lane = 0; lane < LANES; ++lane) {
            square[lane] = as_int16(end_x_pass(sums[lane], p->x.fixed_bits));
        }
        transpose(square);
        UNROLL for (int r = 0; r < LANES; ++r) {
            ring[r * (p->destination.pitch / LANES) + b] = as_values(square[r]);
        }
    }
}

#endif
