#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/axis_table.hpp"

namespace clrs {

// A table of Kind::pick with a row for each of `outputs`, and its formula if those are all.
AxisTable nearest_table(const AxisRequest& axis, OutputRange outputs);

}  // namespace clrs
