#pragma once

#include "lib/launch.h"

// The values of SOURCE_YUV, besides 0.
#define YUV_EXACT 1
#define YUV_OPENCV 2
#define YUV_LIBYUV 3

// One way through a frame. Index i is pixel start + (i ^ reversal), which counts down from
// start - 1 where `reversal` is -1.
typedef struct {
    int start, reversal, chroma_shift, unused[3];
    Step steps[3];  // in Y, U and V
} FrameAxis;

// In exact arithmetic, the gain and the weights are the bits of floats.
typedef struct {
    int black, luma_gain, luma_bias;
    int u_weights[3], v_weights[3];  // in R, G and B
} Colours;

// The x of a frame's Step picks one of the ways.
typedef struct {
    FrameAxis ways[6];
    Colours colours;
    int width;
    int first_texels[3], lanes[3];  // where each plane starts in an image's row
} Frame;
