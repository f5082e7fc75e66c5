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

#if BYTE_LINES
typedef uchar LineElement;
#define SHARERS 4
#else
typedef int LineElement;
#define SHARERS 8
#endif
#define WINDOW_LANES (SHARERS / SPLITS)

// A Block's windows in the first row of a group, and how far on each row lies.
typedef struct {
    LINE LineElement* starts[LANES / WINDOW_LANES];
    int16 places;
    const Index* rows;
    int tap_pitch;
} Windows;

// The taps of eight lanes, or their pairs of taps, in the window of `lane` and its like.
INLINE int8 pick_eight(const Windows* windows, int lane, int row) {
#define WINDOW(type, lane) \
    ((LINE UNALIGNED(type)*)(windows->starts[(lane) / WINDOW_LANES] + windows->rows[row]))->value
    const int8 places = lane < 8 ? windows->places.lo : windows->places.hi;
#if PAIRED_TAPS
    return pick_pairs(WINDOW(uchar16, lane), WINDOW(uchar16, lane + 4), places, windows->tap_pitch);
#elif BYTE_LINES
    return pick_bytes(WINDOW(uchar16, lane), WINDOW(uchar16, lane + 4), places);
#else
    return permute(WINDOW(int8, lane), places);
#endif
}

INLINE Values pick_taps(const Windows* windows, int row) {
    int16 taps = (int16)(pick_eight(windows, 0, row), pick_eight(windows, 8, row));
    UNROLL for (int lane = WINDOW_LANES; lane < SHARERS; lane += WINDOW_LANES) {
        taps = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7) % SHARERS < lane
                   ? taps
                   : (int16)(pick_eight(windows, lane, row), pick_eight(windows, lane + 8, row));
    }
#if BYTE_LINES && !FIXED_POINT
    return from_line(CONVERT(uchar, taps));
#else
    return as_values(taps);
#endif
}

INLINE void blend_block(const CpuResizeParameters* p, LINE LineElement* line, const Index* rows,
                        const global int* block, Values* sums) {
    Windows windows;
    windows.places = as_int16(load_uint((const global uint*)block, LANES));
    windows.rows = rows;
    windows.tap_pitch = p->source.pixel_pitch;
    UNROLL for (int w = 0; w < LANES / WINDOW_LANES; ++w) {
        // Read one by one, as taking the vector apart costs more.
        windows.starts[w] = line + (((const volatile global uint*)block)[w * WINDOW_LANES] >> 4);
    }
#if PAIRED_TAPS
    TAKES_PATH(paired_taps);
    const int16 weights = block_weights(block, 0) | block_weights(block, 1) << 16;
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
        const int16 pairs = pick_taps(&windows, r);
        sums[r] =
            (int16)(multiply_pairs(pairs.lo, weights.lo), multiply_pairs(pairs.hi, weights.hi));
    }
#else
    // No window begins with padding.
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
        sums[r] = add_tap(EMPTY_SUM, pick_taps(&windows, r), block_weights(block, 0));
    }
    ROLLED for (int k = 1; !COPY_BITS && k < p->x.taps.taps; ++k) {
        UNROLL for (int w = 0; w < LANES / WINDOW_LANES; ++w) {
            windows.starts[w] += windows.tap_pitch;
            conceal_address(windows.starts[w]);
        }
        UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
            sums[r] = add_padded_tap(sums[r], pick_taps(&windows, r), block_weights(block, k));
        }
    }
#endif
}

INLINE Index source_row(TABLES, const CpuResizeParameters* p, int entry) {
    return tables[p->rows.first + min(entry, p->last_row)] * to_index(p->y.source_step);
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
#if IN_PLACE
    LINE LineElement* from = tile->source;
#else
    LINE LineElement* from = (LineElement*)line;
#endif
    Index offsets[GROUP_ROWS];
    const global SourceBits* next_rows[GROUP_ROWS];
    UNROLL for (int r = 0; r < GROUP_ROWS; ++r) {
        offsets[r] = IN_PLACE ? source_row(tables, p, first_row + r) : r * LINE_PITCH * LANES;
        next_rows[r] = tile->source + source_row(tables, p, first_row + GROUP_ROWS + r);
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
        blend_block(p, from, offsets, block, sums);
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
