#pragma once

#include "lib/launch.h"
#include "lib/stages.h"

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
