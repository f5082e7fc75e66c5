#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

Launch affine_grid_launch(const Target& target, const clrs_sample& sample, const GridRules& rules,
                          const clrs_tensor& matrices, const clrs_tensor& grid);

}  // namespace clrs
