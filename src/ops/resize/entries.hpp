// An axis table with all that one output needs side by side.
#pragma once

#include "sampling/resize_tables.hpp"

namespace clrs {

// An entry starts with -1 outside the picture, and the rest of it is then 0.
enum class EntryForm {
    one_tap,   // the source index
    two_taps,  // two source indices, and their weights
    window     // the first source index, the number of taps, and their weights
};

int entry_words(const AxisTable& table, EntryForm form);
std::vector<int32_t> entries_of(const AxisTable& table, Pipeline pipeline, EntryForm form);

}  // namespace clrs
