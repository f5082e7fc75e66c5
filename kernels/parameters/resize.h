#pragma once

#include "parameters/launch.h"

// One axis of a resize. `first`, `count` and `weights` are positions in the plan's tables.
typedef struct {
    Step source_step, destination_step;
    int source_lane_bits, destination_lane_bits;
    Divider length;  // of the destination
    int first;       // -1 if output i is source i
    int count, weights, taps, fixed_bits;
    int lowest, highest;
    int inside_begin, inside_end;
    float formula_step, formula_offset;
} Axis;

// One entry of the table of channels. `fill` holds the bits of a Result.
typedef struct {
    unsigned fill[2];
    float mean, inverse_deviation;
} ChannelConstants;

// What the kernels that give each axis a role share. A row is `inner` channels for each x; the
// other channels lie in further slices.
typedef struct {
    LaunchHeader header;
    Axis channel, x, y, z, batch;
    Divider inner, slices;
    int stored_channels;  // with the unused lanes, if the destination is packed
    int constants;        // position of the table of channels
    int constants_step;   // 0 if one entry serves every channel
} Roles;

typedef struct {
    int bands, bands_per_item;
} BandList;

typedef struct {
    Roles roles;
    Divider row_items, band_groups;
    int columns, team_bits;
    int schedule;
    BandList even, odd;  // by the row that a plane starts on; `odd` only with PHASES
    // Every stride that a run's address depends on, in bytes, or-ed together.
    unsigned source_alignment, destination_alignment;
} BandParameters;

typedef struct {
    Roles roles;
    Divider x_tiles, y_tiles;
    int tile_width, tile_height;
    int row_tiles;      // position of a RowTile for each of y_tiles
    Step source_bytes;  // only with WORD_LOADS
} ConvolveParameters;

// The source rows that a tile reads, and the position of their weights.
typedef struct {
    int first, last, weights;
    int entries;  // in convolve_fixed.cl's script
} RowTile;

typedef struct {
    LaunchHeader header;
    Axis axes[5];       // those that blend come first, in the order of their passes
    Divider digits[5];  // of a work-item's number, fastest first
    int digit_of_axis[5];
    int packed_axis, channel_axis;  // in `axes`, or -1
    int constants;
} GatherParameters;
