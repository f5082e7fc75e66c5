#pragma once

#include "lib/vectors.h"
#include "sample/parameters.h"

// The most vectors of pixels in a tile of cpu_sample.
enum { tile_capacity = 256 };

typedef struct {
    SampleParameters sampling;  // of whose digits, the tiles, depth and channel groups are used
    int run;                    // channels that lie side by side in both tensors
    Step source_run_step, destination_run_step;
} CpuSampleParameters;

typedef struct {
    SampleParameters sampling;  // whose fill is 1, so that a window holds the fill's weight
    ChannelTables own;
} CpuPictureParameters;
