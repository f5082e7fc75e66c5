#pragma once

#include "sample/parameters.h"

typedef struct {
    SampleParameters sampling;  // of whose digits, those of the tiles are used
    ChannelTables own;
} PictureParameters;
