// What the cells of a table's row mean.
#pragma once

#include "bench/workload.hpp"

#include <array>
#include <string>

namespace clresample::bench {

// Any other column is for the table's reader.
inline constexpr std::array required_columns{"name",   "op",   "dtype", "layout", "input",
                                             "output", "like", "mode",  "options"};
inline constexpr std::array optional_columns{"gpu_batch", "bound", "group", "base"};

// Throws a message that names the column and the value that is wrong.
Workload parse_row(const Cells& cells);

std::string layout_name(clrs_layout layout);

}  // namespace clresample::bench
