// How convolve_fixed.cl brings ROWS source rows into local memory. A column there is a quad of
// pixels of one channel, and a stack is a column's quads in four rows.
//   WORD_LOADS  a row is adjacent pixels of 1 or 3 bytes, and is loaded in words, one turn early
#include "resize/convolve/tile.cl"

#define STACKS (ROWS / 4)

typedef union {
    uint4 rows;
    uint of[4];
} Stack;

INLINE SourceOffset row_offset(const Axes* axes, int row) {
    return min(row, axes->y.highest) * source_offset(axes->y.source_step);
}

#if WORD_LOADS

// An item takes twelve bytes, which are three columns, of four rows.
#define ITEMS_IN_STACK (GROUP_SIZE / STACKS)

typedef struct {
    SourceOffset start;
    int stack, column;
    bool exists;
    uint words[4][4];  // for each row, the aligned words that hold its bytes
    uint skipped[4];   // and how many bytes come before them
} RowLoader;

INLINE void open_loader(TABLES, const ConvolveParameters* p, Tile tile, RowLoader* loader) {
    const Axes* axes = &p->axes;
    loader->stack = (uint)get_local_id(0) / ITEMS_IN_STACK;
    loader->column = (uint)get_local_id(0) % ITEMS_IN_STACK * columns_in_words;
    loader->exists = loader->column < source_columns(axes, tile);
    const int channel = min(tile.plane.first_channel, (int)axes->channel.length.value - 1);
    loader->start = picked_plane(tables, axes, tile.plane) +
                    source_channel(tables, axes, channel).offset +
                    4 * ((Index)tile.first_x * channels_in_row(axes) + loader->column);
}

// For the two ends of the source, where a whole word could leave the buffer.
INLINE uint load_word_by_bytes(SOURCE, Index place, Index source_bytes) {
    uint word = 0;
    ROLLED for (int i = 0; i < 4; ++i) {
        word |= (uint)source[clamp(place + i, (Index)0, source_bytes - 1)] << 8 * i;
    }
    return word;
}

INLINE void fetch_rows(SOURCE, const ConvolveParameters* p, int first_row, RowLoader* loader) {
    if (!loader->exists) {
        return;
    }
    const Index source_bytes = to_index(p->source_bytes);
    Index places[4];
    UNROLL for (int r = 0; r < 4; ++r) {
        places[r] = loader->start + row_offset(&p->axes, first_row + 4 * loader->stack + r);
        loader->skipped[r] = ((uint)(size_t)source + (uint)places[r]) % 4;
        places[r] -= (int)loader->skipped[r];
    }
    if (places[0] >= 0 && places[3] + 16 <= source_bytes) {
        TAKES_PATH(word_loads);
        UNROLL for (int k = 0; k < 16; ++k) {
            loader->words[k / 4][k % 4] = ((const global uint*)(source + places[k / 4]))[k % 4];
        }
    } else {
        UNROLL for (int k = 0; k < 16; ++k) {
            loader->words[k / 4][k % 4] =
                load_word_by_bytes(source, places[k / 4] + k % 4 * 4, source_bytes);
        }
    }
}

// From RGBR GBRG BRGB to RRRR GGGG BBBB.
INLINE void separate_channels(uint* words) {
    const uint a = words[0], b = words[1], c = words[2];
    const uint early = PICK_BYTES(a, b, 0, 3, 1, 4), late = PICK_BYTES(b, c, 2, 5, 3, 6);
    words[0] = PICK_BYTES(early, late, 0, 1, 4, 5);
    words[1] = PICK_BYTES(early, late, 2, 3, 6, 7);
    words[2] = PICK_BYTES(PICK_BYTES(a, b, 2, 5, 0, 0), c, 0, 1, 4, 7);
}

INLINE void deposit_rows(SOURCE, const Axes* axes, Tile tile, int first_row,
                         const RowLoader* loader, local uint4* local_rows) {
    if (!loader->exists) {
        return;
    }
    uint quads[4][columns_in_words];
    UNROLL for (int r = 0; r < 4; ++r) {
        UNROLL for (int k = 0; k < columns_in_words; ++k) {
            quads[r][k] =
                word_within(loader->words[r][k], loader->words[r][k + 1], loader->skipped[r]);
        }
    }
    if (channels_in_row(axes) == 3) {
        UNROLL for (int r = 0; r < 4; ++r) {
            separate_channels(quads[r]);
        }
    }
    UNROLL for (int k = 0; k < columns_in_words; ++k) {
        local_rows[loader->stack * TILE_COLUMNS + loader->column + k] =
            (uint4)(quads[0][k], quads[1][k], quads[2][k], quads[3][k]);
    }
}

#else

typedef struct {
    SourceChannel pixels[ELEMENTS][4];
} RowLoader;

INLINE void open_loader(TABLES, const ConvolveParameters* p, Tile tile, RowLoader* loader) {
    UNROLL for (int k = 0; k < 4 * ELEMENTS; ++k) {
        loader->pixels[k / 4][k % 4] = locate_source_pixel(
            tables, p, tile, (uint)get_local_id(0) + k / 4 * GROUP_SIZE, 4, k % 4);
    }
}

// A register for each byte would be too many to hold through a turn.
INLINE void fetch_rows(SOURCE, const ConvolveParameters* p, int first_row, RowLoader* loader) {}

INLINE uint load_quad(SOURCE, const Axes* axes, int row, const SourceChannel* pixels) {
    SourceOffset start = 0;
    START_SOURCE_AT(start, min(row, axes->y.highest), source_offset(axes->y.source_step));
    uint taps = 0;
    UNROLL for (int i = 0; i < 4; ++i) {
        taps += (uint)load_element(source, start + pixels[i].offset, pixels[i].lane) << 8 * i;
    }
    return taps;
}

INLINE void deposit_rows(SOURCE, const Axes* axes, Tile tile, int first_row,
                         const RowLoader* loader, local uint4* local_rows) {
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        const int column = (int)get_local_id(0) + e * GROUP_SIZE;
        if (column < source_columns(axes, tile)) {
            Stack stacks[STACKS];
            UNROLL for (int r = 0; r < ROWS; ++r) {
                stacks[r / 4].of[r % 4] = load_quad(source, axes, first_row + r, loader->pixels[e]);
            }
            UNROLL for (int s = 0; s < STACKS; ++s) {
                local_rows[s * TILE_COLUMNS + column] = stacks[s].rows;
            }
        }
    }
}

#endif
