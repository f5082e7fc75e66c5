#pragma once

#include "resize/parameters.h"

typedef struct {
    LaunchHeader header;
    Axis axes[5];       // those that blend come first, in the order of their passes
    Divider digits[5];  // of a work-item's number, fastest first
    int digit_of_axis[5];
    int packed_axis, channel_axis;  // in `axes`, or -1
    int constants;
} GatherParameters;
