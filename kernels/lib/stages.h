#pragma once

// The values of QUANTIZE.
#define QUANTIZE_NONE 0
#define QUANTIZE_NEAREST_EVEN 1
#define QUANTIZE_HALF_UP 2
#define QUANTIZE_TRUNCATE 3
#define QUANTIZE_EACH_PASS 4

// The values of OPENCV_LINEAR, besides 0.
#define OPENCV_TRUNCATING 1
#define OPENCV_EXACT 2

// Weights that sum to just under 1 must not truncate a flat 255 to 254.
#define TRUNCATION_MARGIN (1.0f + 0x1p-21f)

// One entry of the table of channels. `fill` holds the bits of a Result.
typedef struct {
    unsigned fill[2];
    float mean, inverse_deviation;
} ChannelConstants;
