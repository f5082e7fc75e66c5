// The options and parameters that do not depend on how a sampling kernel divides its work.
#pragma once

#include "ops/launch/builder.hpp"
#include "ops/sample/sampling.hpp"

namespace clrs {

#include "sample/parameters.h"

int tap_count(const clrs_sample& sample);

// `lengths` are the output's spatial lengths, outermost first.
CoordinateSource add_coordinates(LaunchBuilder& builder, const clrs_sample& sample,
                                 const GridRules& rules, const clrs_tensor& coordinates,
                                 const int64_t* lengths, int rank);

SampleParameters add_sampling(LaunchBuilder& builder, const Sampling& sampling);

}  // namespace clrs
