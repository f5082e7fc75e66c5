#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// These take any request.
Launch plain_sample_launch(const Target& target, const Sampling& sampling);
Launch plain_boxes_launch(const Target& target, const Sampling& sampling);
Launch affine_grid_launch(const Target& target, const clrs_sample& sample, const GridRules& rules,
                          const clrs_tensor& matrices, const clrs_tensor& grid);

}  // namespace clrs
