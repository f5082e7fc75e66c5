#pragma once

#include "resize/parameters.h"

enum {
    tile_rows = 4,         // of convolve.cl's output: the lanes of a float4
    quad_taps = 4,         // bytes in a word
    columns_in_words = 3,  // that an item loads with WORD_LOADS
};

typedef struct {
    Axes axes;
    Divider x_tiles, y_tiles;
    Divider tile_width;
    int tile_height;
    Divider plane_pitch;  // in source columns; only with PLANAR_TILE
    int x_alignment;      // of a tile's first source pixel; a power of two
    int row_tiles;        // position of a RowTile for each of y_tiles
    Step source_bytes;    // only with WORD_LOADS
} ConvolveParameters;

// The source rows that a tile reads, and the position of their weights.
typedef struct {
    int first, last, weights;
    int entries;  // in convolve_fixed.cl's script
} RowTile;
