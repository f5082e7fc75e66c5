// A plain kernel takes by value what every work-item needs, within the 256 bytes of arguments that
// any device allows. The rest lies at the head of its tables.
#pragma once

#include "lib/launch.h"

// The destination, as output.cl divides it among work-items.
typedef struct {
    int width, height, channels, batches;
    int plane_bits, x_bits;  // a group's tile has 2^plane_bits planes of 2^x_bits columns
    Divider slices;
    Step x_step, y_step, channel_step, batch_step;
} OutputGrid;

// Its third spatial axis, which comes first in any plain kernel's tables.
typedef struct {
    Divider length;
    Step step;
} OutputDepth;

// One axis of a resize's source. Output i has the `pitch` words of the tables from `table` +
// i * pitch on; each kernel says what they hold.
typedef struct {
    Step step;
    int lane_bits;
    int table;  // 0 if output i is source i
    int pitch, fixed_bits;
} SourceAxis;

typedef struct {
    Origins origins;
    OutputGrid grid;
    SourceAxis x, y, channel, batch;
    int constants, constants_step;  // the table of channels; the step is 0 if one entry serves all
    int fills;                      // their fills again, so that one load gets a slice's
} PlainResize;

// Of a long axis's table: see interp.cl.
enum { long_block_outputs = 16, long_fraction_bits = 24 };

// The axes of an Output.
enum { output_x, output_y, output_z, output_channel, output_batch };

typedef struct {
    OutputDepth depth;
    SourceAxis z;
    // With LANE_BY_LANE, the axis of the output that each of the source's follows.
    int x_follows, y_follows, z_follows, channel_follows, batch_follows, constants_follow;
    int y_first;            // of convolve
    int compared_channels;  // with ARGMAX
} PlainResizeTables;
