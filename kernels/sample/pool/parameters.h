#pragma once

#include "sample/parameters.h"

enum {
    most_tile_side = 16,   // in bins
    most_listed_taps = 16  // along one side of a bin
};

typedef struct {
    int pixel;
    float weight;
} Tap;

// The taps along one side of a bin.
typedef struct {
    int count;
    int first_sample;  // -1 if the taps are listed; else each sample from this one on has two
    float inside;      // the share of the samples that lie in the source
} TapRange;

// Of a tile: first its columns of bins, then its rows.
typedef struct {
    Tap listed[most_listed_taps][2 * most_tile_side + 4];  // the spare ones stagger the banks
    TapRange ranges[2 * most_tile_side];
} TileTaps;

typedef struct {
    Step x, y, channel, batch;
} Steps;

typedef struct {
    Origins origins;
    BoxRules rules;
    ChannelTables own;
    Steps source, destination;
    int width, height, channels;
    Divider tile_width, tile_height, x_tiles, y_tiles;
    Divider layers;  // the jobs that a group has for each bin
    int job_channels;
} PoolParameters;
