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

// Each output row is loaded as the blend of its source rows.
RowSchedule blend_on_load(const AxisTable& y);

// `y` is a blend. If the arithmetic allows it, rows are blended first when that leaves fewer.
RowSchedule schedule_rows(const AxisTable& y, bool may_blend_first);

}  // namespace clrs
