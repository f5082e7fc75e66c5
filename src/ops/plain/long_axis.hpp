// The table of a long axis, in the form that kernels/plain/interp.cl describes.
#pragma once

#include "ops/launch/table_words.hpp"
#include "sampling/axis_table.hpp"

namespace clrs {

TablePieces long_axis_entries(const AxisTable& table);

}  // namespace clrs
