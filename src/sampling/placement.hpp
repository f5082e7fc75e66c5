#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/axis_table.hpp"

namespace clrs {

// Turns a table from `in` pixels to `out` into one from the whole source to the whole destination,
// with rows no wider than the widest needs.
AxisTable place(AxisTable table, const PlacedAxis& axis);

}  // namespace clrs
