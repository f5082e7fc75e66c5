#pragma once

#include "sampling/axis_table.hpp"

namespace clrs {

// The pass along y of cpu_resize.cl, in two steps.
struct RowSchedule {
    AxisTable loads;    // what is loaded, in order: source rows, or blends of them
    AxisTable outputs;  // each output's taps among those
    bool blends_on_load = false;
    int rows_held = 1;  // how far back from the latest load an output may reach
};

// In all of these, `y` is a blend whose taps lie in the source.
RowSchedule load_needed_rows(const AxisTable& y);

// Load i is source row i, so `loads` has only a length.
RowSchedule load_every_row(const AxisTable& y);

// Each output row is loaded as the blend of its source rows.
RowSchedule blend_on_load(const AxisTable& y);

// If the arithmetic allows it, rows are blended first when that leaves fewer.
RowSchedule schedule_rows(const AxisTable& y, bool may_blend_first);

}  // namespace clrs
