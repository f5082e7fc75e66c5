#pragma once

#include "lib/launch.h"

// Of one output along an axis: where its two taps lie in each of three planes, and their weights.
typedef struct {
    int low[3], low_weight;
    int high[3], high_weight;
} PictureTaps;

typedef struct {
    Step destination_step;
    int length, inside_begin, inside_end;
    int table, fixed_bits;
} PictureAxis;

typedef struct {
    LaunchHeader header;
    Divider tiles_across, tiles_along;
    PictureAxis across, along;  // x and y, or y and x if the source is turned
    Step frame_steps[3], destination_batch, destination_channel;
    int colours[3];  // that the destination's channels take, if the planes are YUV
    int constants, constants_step;
} ResizedPicture;
