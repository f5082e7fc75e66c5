#pragma once

#include "lib/launch.h"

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

// The values of QUANTIZE.
#define QUANTIZE_NONE 0
#define QUANTIZE_NEAREST_EVEN 1
#define QUANTIZE_HALF_UP 2
#define QUANTIZE_TRUNCATE 3

// Weights that sum to just under 1 must not truncate a flat 255 to 254.
#define TRUNCATION_MARGIN (1.0f + 0x1p-21f)

// One entry of the table of channels. `fill` holds the bits of a Result.
typedef struct {
    unsigned fill[2];
    float mean, inverse_deviation;
} ChannelConstants;

// The five axes of a tensor, by the role that each plays. A row is `inner` channels for each x; the
// other channels lie in further slices.
typedef struct {
    LaunchHeader header;
    Axis channel, x, y, z, batch;
    Divider inner, slices;
    int stored_channels;  // with the unused lanes, if the destination is packed
    int constants;        // position of the table of channels
    int constants_step;   // 0 if one entry serves every channel
} Axes;
