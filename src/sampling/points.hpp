#pragma once

#include <clresample/clresample.h>

namespace clrs {

// clrs_resize_map_points, for tensors that are valid in themselves.
void map_points_back(const clrs_resize& resize, const clrs_tensor& source,
                     const clrs_tensor& destination, size_t count, float* points);

}  // namespace clrs
