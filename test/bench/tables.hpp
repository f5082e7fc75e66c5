#pragma once

#include "bench/table.hpp"

#include <algorithm>
#include <string>

// Tests write a table's tabs as spaces.
inline std::string tabbed(std::string text) {
    std::replace(text.begin(), text.end(), ' ', '\t');
    return text;
}

inline std::string table_of(const std::string& rows) {
    return tabbed("name op dtype layout input output like mode options gpu_batch bound\n" + rows);
}

// From the cells `op` to `options`.
inline clresample::bench::Workload workload_of(const std::string& cells) {
    return clresample::bench::parse_table(table_of("row " + cells + " 1 memory"), "table").front();
}
