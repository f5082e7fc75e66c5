// What the cells of a table's row mean.
#pragma once

#include "bench/workload.hpp"

#include <array>
#include <string>

namespace clresample::bench {

// Any other column is for the table's reader.
inline constexpr std::array required_columns{"op",     "dtype", "layout", "input",
                                             "output", "like",  "mode"};
inline constexpr std::array optional_columns{"name",  "options", "gpu_batch",
                                             "bound", "group",   "base"};

// Throws a message that names the column and the value that is wrong. A row with no name is
// named by its `number`.
Workload parse_row(const Cells& cells, std::size_t number);

std::string layout_name(clrs_layout layout);

}  // namespace clresample::bench
