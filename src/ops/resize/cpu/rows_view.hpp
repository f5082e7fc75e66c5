// A pass as cpu_resize.cl walks it: forwards through memory, a slice of channels at a time.
#pragma once

#include "ops/resize/cpu/column_tiles.hpp"
#include "ops/resize/roles.hpp"

namespace clrs {

// With fewer channels, too many lanes would be idle.
constexpr int64_t fewest_channel_lanes = 8;

struct RowsView {
    AxisRoles roles;
    // Where rows run backwards in the pass's own tensors, these and the tables are mirrored.
    clrs_tensor source, destination;
    AxisTable x, y;  // blends whose taps lie in the source
    // Elements from one y to the next, where the source is dense along y and not x; else 0.
    int64_t turned_step = 0;
    // The most channels in a slice. A pixel of a few is loaded whole, and its channels are picked.
    int64_t slice = 1;
    bool loads_whole_pixels = false;

    // With slices of `channels`.
    [[nodiscard]] RowSteps source_steps(int64_t channels) const;
    [[nodiscard]] RowSteps destination_steps(int64_t channels) const;
};

// Along a row of a frame's plane; 0 for any other source.
int64_t sample_step(const clrs_tensor& source, int plane);

// None if the kernel cannot load the source in these roles, or cannot load it `turned`.
std::optional<RowsView> view_rows(const Pass& pass, const AxisRoles& roles, bool turned);

}  // namespace clrs
