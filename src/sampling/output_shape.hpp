// The destination's shape from sizes, scales or a geometry, with the fields of `resize` set to
// match.
#pragma once

#include <clresample/clresample.h>

#include <vector>

namespace clrs {

std::vector<int64_t> shape_from_sizes(clrs_resize& resize, const clrs_tensor& source, uint32_t axes,
                                      const int64_t* sizes, clrs_fit fit);

std::vector<int64_t> shape_from_scales(clrs_resize& resize, const clrs_tensor& source,
                                       uint32_t axes, const double* scales);

std::vector<int64_t> shape_from_geometry(clrs_resize& resize, const clrs_tensor& source,
                                         uint32_t axes, const clrs_geometry& geometry);

}  // namespace clrs
