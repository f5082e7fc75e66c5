#pragma once

#include "lib/vectors.h"
#include "resize/parameters.h"

// A Block is a vector of places, and then one of weights for each tap.
#define BLOCK_WORDS(weighted_taps) (LANES * (1 + (weighted_taps)))

// What cpu_resize holds in private memory, in 32-bit values.
enum { line_capacity = 32768, ring_capacity = 49152, longest_ring_row = 8192 };

// Positions in the plan's tables. `first` is -1 if output i is source i.
typedef struct {
    int first, count, weights, taps;
} TapTable;

typedef struct {
    Step source_step, destination_step;
    Divider parts;  // that work-items divide the axis into
    int length, part_length;
    int inside_begin, inside_end;
    int fixed_bits;
    TapTable taps;
} RowAxis;

// What lies side by side in memory, of a tile's pixels and channels.
enum { one_run, run_per_pixel, run_per_channel };

// How a row of a tile lies in memory, and where its elements are kept in private memory.
typedef struct {
    int runs;
    Step run_step;
    int run_pitch;  // a whole number of vectors
    int origin, pixel_pitch, channel_pitch;
    int pitch;  // of whole rows
} RowLayout;

// The source pixels that a tile reads, and where its Blocks are.
typedef struct {
    int first, width, blocks, block_count;
} ColumnTile;

typedef struct {
    LaunchHeader header;
    // The steps of `channel` lead from slice to slice. The taps of `y` are entries of `rows`, and
    // each of those is a source row or a blend of some. If the source is turned, `rows` lists what
    // the taps of `x` read instead: either way, it is of rows as they lie in memory.
    RowAxis channel, x, y, z, batch;
    TapTable rows;
    int last_row, blends_on_load;
    // Position of the source pixels that are loaded, which the taps of `x` then count; else -1.
    int listed_pixels;
    // With unused lanes. A slice may load other channels than it makes, and pick among them.
    int source_channels, destination_channels, loaded_channels;
    RowLayout source, destination;
    int tiles, ring_rows;
    int constants, constants_step;
} CpuResizeParameters;
