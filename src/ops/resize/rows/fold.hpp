// Short rows waste work-items, and sectors that two of them share are slow to write. So a few small
// planes become one long row, whose table holds the taps along both of their axes.
#pragma once

#include "ops/resize/rows/row.hpp"

namespace clrs {

struct Fold {
    Pass pass;
    AxisRoles roles;
    // A window of x is rows of `window_width` taps, `window_step` elements apart.
    int window_width;
    int32_t window_step;

    // From a window's first element to past its last.
    [[nodiscard]] int reach() const {
        return (pass.axis(roles.x).taps / window_width - 1) * window_step + window_width;
    }
};

std::optional<Fold> fold_planes(const Pass& pass, const AxisRoles& roles, const Row& row);

}  // namespace clrs
