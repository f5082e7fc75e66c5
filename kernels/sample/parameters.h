#pragma once

#include "lib/launch.h"

// The values of WARP and of PADDING.
#define WARP_GRID 1
#define WARP_FLOW 2
#define WARP_AFFINE 3
#define WARP_PERSPECTIVE 4
#define WARP_ROI_ALIGN 5
#define WARP_CROP 6
#define PADDING_ZEROS 1
#define PADDING_BORDER 2
#define PADDING_REFLECTION 3
#define PADDING_WRAP 4

// The rows of the matrices, or 0.
#define MATRIX_ROWS (WARP == WARP_AFFINE ? RANK : WARP == WARP_PERSPECTIVE ? 3 : 0)

// Both coordinates of a pixel whose w is 0.
#define BEYOND_THE_HORIZON (-0x1p24f)

// How one axis of a tensor is addressed.
typedef struct {
    Step step;
    int lane_bits;
} Stride;

// Where coordinates come from. Spatial arrays run x, y, z. For matrices, `along[0]` steps through
// a row and `component` from row to row.
typedef struct {
    Stride batch, component, along[3];
    // Output index i enters a matrix as (i - centre) * scale + shift.
    float centre[3], scale[3], shift[3];
} CoordinateSource;

typedef struct {
    Step source_step, destination_step;
    int source_length, length;
    // A coordinate g lies at pixel (g + bias) * scale + shift.
    float bias, scale, shift;
    float mirror, period, inverse_period;  // of a reflection or a wrap
} SampleAxis;

typedef struct {
    LaunchHeader header;
    CoordinateSource coordinates;
    SampleAxis axes[3];
    Step source_batch_step, destination_batch_step;
    Stride source_channel, destination_channel;
    // The digits of a work-item's number, fastest first; the batch is what remains.
    Divider team, tile_width, tile_height, x_tiles, y_tiles, depth, channel_groups;
    int rows_per_tile;  // tile_height times the pixels that an item goes through
    int channels, stored_channels, channels_per_group;
    int plane_span;  // elements from a source plane's first to its last; only for a plane copy
    float cubic_coefficient;
    unsigned fill[2], not_a_number[2];  // the bits of a Result
    unsigned source_alignment, destination_alignment;
} SampleParameters;

// Positions in a launch's tables, which channels.cl reads.
typedef struct {
    int constants, constants_step;  // the step is 0 if one entry serves every channel
    int order;
} ChannelTables;

// How boxes.cl reads boxes and places their samples.
typedef struct {
    Step indices_origin;
    Stride box, column;
    int last_box;      // 0 if one is shared
    int first_column;  // 1 if a box starts with its batch index
    int source_batches, source_height, source_width;
    float scale;
    int aligned;
    int least_samples, most_samples;  // along each side of a bin
} BoxRules;
