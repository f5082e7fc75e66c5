#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/axis_table.hpp"

namespace clrs {

// The outputs that land in the destination. If none does, one stands in for the rows of the fill.
OutputRange used_outputs(const PlacedAxis& axis);

// Turns a table of those outputs into one from the whole source to the whole destination, with rows
// no wider than the widest needs.
AxisTable place(AxisTable table, const PlacedAxis& axis);

}  // namespace clrs
