// The elements of a checked tensor in another order.
#pragma once

#include <clresample/clresample.h>

namespace clrs {

// Neither takes a packed axis.
void swap_axes(clrs_tensor& tensor, int a, int b);
void reverse_axis(clrs_tensor& tensor, int axis);

// Of two axes, the one along which elements lie closer together.
int closest_of(const clrs_tensor& tensor, int a, int b);

}  // namespace clrs
