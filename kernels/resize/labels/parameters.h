#pragma once

#include "lib/launch.h"

// Two source indices and their weights.
typedef struct {
    int low, high;
    float low_weight, high_weight;
} TwoTaps;

// The `count` output rows from `first` on, which blend the same two source rows.
typedef struct {
    int first, count;
} RowBand;

typedef struct {
    LaunchHeader header;
    Divider width, bands;
    Step source_x, source_y, source_channel, source_batch;
    Step destination_x, destination_y, destination_batch;
    int channels;
    int column_table, row_table, band_table;
} LabelsParameters;
