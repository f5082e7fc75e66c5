#pragma once

#include "ops/launch/request.hpp"

namespace clrs {

// The tensors have passed checked_tensor. The request keeps no pointer of `resize`'s.
Request resize_request(const clrs_resize& resize, const clrs_tensor& source,
                       const clrs_tensor& destination);

// With the request itself, these need every plain program that any size of its kind does. They
// describe no memory, and are only for compiling.
std::vector<Request> requests_of_other_sizes(clrs_resize resize, const clrs_tensor& source,
                                             const clrs_tensor& destination);

}  // namespace clrs
