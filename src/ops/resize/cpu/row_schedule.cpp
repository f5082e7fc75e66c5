#include "ops/resize/cpu/row_schedule.hpp"

#include <algorithm>
#include <numeric>

namespace clrs {
namespace {

AxisTable single_taps(int32_t length) {
    AxisTable table;
    table.length = length;
    table.first.resize(length);
    std::iota(table.first.begin(), table.first.end(), 0);
    table.count.assign(length, 1);
    table.weights.assign(length, 1);
    return table;
}

}  // namespace

// Rows are loaded in stretches. A window that does not continue the latest starts another.
RowSchedule load_needed_rows(const AxisTable& y) {
    RowSchedule schedule{{}, y};
    std::vector<int32_t> rows;
    int32_t begin = 0;
    int32_t end = 0;
    for (int32_t i = 0; i < y.length; ++i) {
        const int32_t first = y.first[i];
        if (first > end || first < std::max(begin, end - y.taps - 1)) {
            begin = end = first;
        }
        for (; end < first + y.count[i]; ++end) {
            rows.push_back(end);
        }
        schedule.outputs.first[i] = static_cast<int32_t>(rows.size()) - (end - first);
        schedule.rows_held = std::max(schedule.rows_held, end - first);
    }
    schedule.loads = single_taps(static_cast<int32_t>(rows.size()));
    schedule.loads.first = std::move(rows);
    schedule.outputs.lowest = 0;
    schedule.outputs.highest = schedule.loads.length - 1;
    return schedule;
}

RowSchedule load_every_row(const AxisTable& y) {
    RowSchedule schedule{{}, y};
    int32_t& end = schedule.loads.length;
    for (int32_t i = 0; i < y.length; ++i) {
        end = std::max(end, y.first[i] + y.count[i]);
        schedule.rows_held = std::max(schedule.rows_held, end - y.first[i]);
    }
    return schedule;
}

RowSchedule blend_on_load(const AxisTable& y) {
    RowSchedule schedule{y, single_taps(y.length), true};
    if (!y.fixed_weights.empty()) {
        schedule.outputs.weights.clear();
        schedule.outputs.fixed_weights.assign(y.length, 1 << y.fixed_bits);
    }
    return schedule;
}

RowSchedule schedule_rows(const AxisTable& y, bool may_blend_first) {
    RowSchedule schedule = load_needed_rows(y);
    if (may_blend_first && schedule.loads.length > y.length + std::min(y.taps, y.length)) {
        return blend_on_load(y);
    }
    return schedule;
}

}  // namespace clrs
