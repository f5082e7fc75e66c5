#pragma once

#include "ops/launch/request.hpp"

namespace clrs {

// The tensors have passed checked_tensor.
Request sample_request(const clrs_sample& sample, const clrs_tensor& source,
                       const clrs_tensor& coordinates, const clrs_tensor& destination);

Request affine_grid_request(const clrs_sample& sample, const clrs_tensor& matrices,
                            const clrs_tensor& grid);

}  // namespace clrs
