// What the cells of a table's row mean.
#pragma once

#include "bench/workload.hpp"

#include <array>
#include <string>

namespace clresample::bench {

// A table may also have the columns `group` and `base`. Any other is for its reader.
constexpr std::array<const char*, 11> required_columns{"name",    "op",        "dtype", "layout",
                                                       "input",   "output",    "like",  "mode",
                                                       "options", "gpu_batch", "bound"};

// Throws a message that names the column and the value that is wrong.
Workload parse_row(const Cells& cells);

std::string layout_name(clrs_layout layout);

}  // namespace clresample::bench
