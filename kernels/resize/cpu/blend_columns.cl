// The pass along x: GROUP_ROWS entries of the table of rows become as many rows of the ring.
//   X_PASS  what the lanes of a vector are:
//     X_CHANNELS  a pixel's channels, which share their taps
//     X_COLUMNS   neighbouring outputs whose taps lie close enough for a permute to find them
//     X_ROWS      sixteen rows, which share their taps; it takes a transposition before and after
//   SPLITS  of X_COLUMNS: the lanes of a permute are split among this many windows
//   PAIRED_TAPS  of X_COLUMNS: both taps lie in one window of bytes, with weights of 15 bits
#include "resize/cpu/load_columns.cl"

// From row to row of the line, in vectors. A constant takes no register, and the odd part keeps
// rows out of each other's cache sets.
#define LINE_PITCH (line_capacity / LANES / GROUP_ROWS + 5)

// A Block describes one vector of a ring row: a vector of the places of its first taps in the
// line, then a vector of weights for each tap. For X_COLUMNS, a place is the start of the window
// times 16, plus the lane in it. Eight lanes share a window of eight values, or four lanes one of
// sixteen bytes, unless they are split.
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

// Paired windows all lie inside the source's row, so it need not be loaded into a line first.
#define IN_PLACE (PAIRED_TAPS && !SOURCE_YUV)
#if IN_PLACE
#define LINE const global
#else
#define LINE const
#endif

// The taps of eight lanes that lie `offset` elements past their first ones, or else both, in one
// of the windows that the lanes are split among.
INLINE int8 pick_eight(LINE void* line, Index low, Index high, int8 places, size_t offset) {
#define WINDOW(type, from) ((LINE UNALIGNED(type)*)(from))->value
#if PAIRED_TAPS
    LINE uchar* bytes = line;
    return pick_pairs(WINDOW(uchar16, bytes + low), WINDOW(uchar16, bytes + high), places, offset);
#elif BYTE_LINES
    const uchar* bytes = (const uchar*)line + offset;
    return pick_bytes(WINDOW(uchar16, bytes + low), WINDOW(uchar16, bytes + high), places);
#else
    return permute(WINDOW(int8, (const int*)line + offset + low), places);
#endif
}

INLINE void pick_taps(LINE void* const* lines, const global int* block, size_t offset,
                      Values* taps) {
    const int sharers = BYTE_LINES ? 4 : 8;
    // Read one by one, as taking the vector apart costs more.
    const volatile global int* place = block;
    int8 halves[2][GROUP_ROWS];
    UNROLL for (int side = 0; side < 2; ++side, place += 8) {
        const int8 places = ((const global UNALIGNED(int8)*)block)[side].value;
        UNROLL for (int first = 0; first < sharers; first += sharers / SPLITS) {
            const int low = place[first] >> 4, high = BYTE_LINES ? place[first + 4] >> 4 : 0;
            const int8 is_own = (int8)(0, 1, 2, 3, 4, 5, 6, 7) % sharers >= first;
            UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
                const int8 picked = pick_eight(lines[r], low, high, places, offset);
                halves[side][r] = first == 0 ? picked : is_own ? picked : halves[side][r];
            }
        }
    }
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
#if BYTE_LINES && !FIXED_POINT
        taps[r] = from_line(CONVERT(uchar, (int16)(halves[0][r], halves[1][r])));
#else
        taps[r] = as_values((int16)(halves[0][r], halves[1][r]));
#endif
    }
}

INLINE void blend_block(const CpuResizeParameters* p, LINE void* const* lines,
                        const global int* block, Values* sums) {
    Values taps[GROUP_ROWS];
#if PAIRED_TAPS
    TAKES_PATH(paired_taps);
    pick_taps(lines, block, p->source.pixel_pitch, taps);
    const int16 weights = block_weights(block, 0) | block_weights(block, 1) << 16;
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
        sums[r] =
            (int16)(multiply_pairs(taps[r].lo, weights.lo), multiply_pairs(taps[r].hi, weights.hi));
    }
#else
    // No window begins with padding.
    pick_taps(lines, block, 0, taps);
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
        sums[r] = add_tap(EMPTY_SUM, taps[r], block_weights(block, 0));
    }
    ROLLED for (int k = 1; !COPY_BITS && k < p->x.taps.taps; ++k) {
        pick_taps(lines, block, k * p->source.pixel_pitch, taps);
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            sums[r] = add_padded_tap(sums[r], taps[r], block_weights(block, k));
        }
    }
#endif
}

INLINE const global SourceBits* source_row(TABLES, const CpuResizeParameters* p, const Tile* tile,
                                           int entry) {
    return tile->source +
           tables[p->rows.first + min(entry, p->last_row)] * to_index(p->y.source_step);
}

INLINE void blend_columns(TABLES, const CpuResizeParameters* p, const Tile* tile, int first_row,
                          int rows, Values* memory, Values* ring) {
    TAKES_PATH(lanes_are_columns);
    if (SPLITS > 1) {
        TAKES_PATH(split_windows);
    }
    LineVector* line = (LineVector*)memory;
    ROLLED for (int r = 0; !IN_PLACE && r < rows; ++r) {
        load_row(tables, p, tile, first_row + r, line + r * LINE_PITCH, 1);
    }
    LINE void* lines[GROUP_ROWS];
    const global SourceBits* next_rows[GROUP_ROWS];
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
#if IN_PLACE
        lines[r] = source_row(tables, p, tile, first_row + r);
#else
        lines[r] = line + r * LINE_PITCH;
#endif
        next_rows[r] = source_row(tables, p, tile, first_row + GROUP_ROWS + r);
    }
    const int ring_pitch = p->destination.pitch / LANES;
    const global int* block = tables + tile->columns.blocks;
    ROLLED for (int b = 0; b < tile->columns.block_count;
                ++b, block += block_words(p->x.taps.taps)) {
        // Memory brings the next rows while these are blended.
        UNROLL for (int r = 0; !SOURCE_YUV && !IN_PLACE && r < GROUP_ROWS; ++r) {
            fetch_early(next_rows[r] + (block[0] >> 4));
#if BYTE_LINES || SPLITS > 1
            fetch_early(next_rows[r] + (block[8] >> 4));
#endif
        }
        Values sums[GROUP_ROWS];
        blend_block(p, lines, block, sums);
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
            Values sums[4];
            const LineVector* columns = (LineVector*)line;
            const global int* lanes = block + first;
            UNROLL for (int i = 0; i < 4; ++i) {
                sums[i] =
                    add_tap(EMPTY_SUM, from_line(columns[lanes[i]]), block_weight(lanes, 0, i));
            }
            const global int* weights = lanes;
            ROLLED for (int k = 1; !COPY_BITS && k < taps; ++k) {
                columns += p->source.pixel_pitch;
                weights += LANES;
                UNROLL for (int i = 0; i < 4; ++i) {
                    sums[i] = add_padded_tap(sums[i], from_line(columns[lanes[i]]),
                                             block_weight(weights, 0, i));
                }
            }
            UNROLL for (int i = 0; i < 4; ++i) {
                square[first + i] = as_int16(end_x_pass(sums[i], p->x.fixed_bits));
            }
        }
        transpose_into(square, (int16*)ring + b, (uint)p->destination.pitch / LANES);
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
