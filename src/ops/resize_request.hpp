#pragma once

#include "ops/launch/blueprint.hpp"

namespace clrs {

// The tensors have passed checked_tensor. The request keeps no pointer of `resize`'s.
Request resize_request(const clrs_resize& resize, const clrs_tensor& source,
                       const clrs_tensor& destination);

}  // namespace clrs
