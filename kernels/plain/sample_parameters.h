// Of the plain kernels that sample, on the terms of parameters.h.
#pragma once

#include "plain/parameters.h"
#include "sample/parameters.h"

// One axis of a sampling. A coordinate g lies at pixel (g + bias) * scale + shift.
typedef struct {
    Step source_step;
    Step coordinates_step;  // along the same axis of a grid; for x, along a matrix's row
    int source_length;
    float scale;
} SampledAxis;

typedef struct {
    Origins origins;
    OutputGrid grid;
    SampledAxis x, y;
    Step source_channel_step, source_batch_step;
    Step coordinates_batch_step, component_step;
    float bias, shift;
} PlainSample;

// Output index i enters a matrix as (i - centre) * scale + shift.
typedef struct {
    float centre, scale, shift;
} MatrixInput;

typedef struct {
    float mirror, period, inverse_period;
} Reflection;

typedef struct {
    OutputDepth depth;
    SampledAxis z;
    MatrixInput x_input, y_input, z_input;
    Reflection x_reflection, y_reflection, z_reflection;
    float cubic_coefficient;
    ChannelTables channels;
    int one;                     // see sampled_slice.cl
    unsigned nan_low, nan_high;  // the bits of a Result
} PlainSampleTables;

typedef struct {
    Origins origins;
    OutputGrid grid;
    BoxRules rules;
    Step source_x_step, source_y_step;
} PlainBoxes;

typedef struct {
    OutputDepth depth;
    Step source_batch_step, source_channel_step;
    ChannelTables channels;
    int one;  // see sampled_slice.cl
} PlainBoxesTables;
