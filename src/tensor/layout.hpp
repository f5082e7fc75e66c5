#pragma once

#include <clresample/clresample.h>

#include <vector>

namespace clrs {

clrs_tensor describe_tensor(clrs_type type, clrs_layout layout, int32_t rank, const int64_t* shape);

// Gives a buffer the strides that pack it densely, with `axes` from the innermost out.
void lay_out_densely(clrs_tensor& tensor, const std::vector<int>& axes);

}  // namespace clrs
