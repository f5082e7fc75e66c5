// The options and parameters that do not depend on how a sampling kernel divides its work.
#pragma once

#include "ops/launch/builder.hpp"
#include "ops/sample/sampling.hpp"

namespace clrs {

#include "lib/stages.h"
#include "sample/parameters.h"

// Of kernels/sample/antialias.cl.
struct AntialiasOptions {
    const Sampling& sampling;

    void print(Defines& defines) const;
};

int tap_count(const clrs_sample& sample);

// `lengths` are the output's spatial lengths, outermost first.
CoordinateSource add_coordinates(LaunchBuilder& builder, const clrs_sample& sample,
                                 const GridRules& rules, const clrs_tensor& coordinates,
                                 const int64_t* lengths, int rank);

SampleParameters add_sampling(LaunchBuilder& builder, const Sampling& sampling);

// The same for boxes. `position` is where the kernel's parameters hold the result, in bytes.
BoxRules add_boxes(LaunchBuilder& builder, const Sampling& sampling, size_t position);

ChannelTables add_channel_tables(LaunchBuilder& builder, const Sampling& sampling);

}  // namespace clrs
