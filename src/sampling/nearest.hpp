#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/axis_table.hpp"

namespace clrs {

// A table of Kind::pick from `axis.in` pixels to `axis.out`, with its formula if it has one.
AxisTable nearest_table(const AxisRequest& axis);

}  // namespace clrs
