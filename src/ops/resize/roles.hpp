#pragma once

#include "ops/resize/pass_builder.hpp"

namespace clrs {

// Which axis of the tensors plays each role in kernels/resize/planes.cl.
struct AxisRoles {
    int channel, x, y, z, batch;
    bool interleaved;  // channels lie inside x in memory
};

// Whether a GPU does well to read the source's elements row by row, and may store every channel.
bool works_along_rows(const Pass& pass);

// Follows the memory order of `leading`, the pass's source or destination. None if the channel or
// the batch would have to blend, or the tensors pack different axes.
std::optional<AxisRoles> assign_roles(const Pass& pass, const clrs_tensor& leading);

// Any axis that does not blend could be the channel in its place.
bool may_choose_channel(const Pass& pass, const AxisRoles& roles);

// Whether blending the `first` of x and y, then the other, then z gives the pipeline's result.
bool keeps_pass_order(const Pass& pass, const AxisRoles& roles, int first);
bool must_blend_y_first(const Pass& pass, const AxisRoles& roles);

// With `inner` channels in a row. x and y are left bare, for the kernel's own form of their tables.
// With `slices_first`, the launch makes all slices of a part of a plane before it moves on.
Axes add_axes(PassBuilder& builder, const Pass& pass, const AxisRoles& roles, int64_t inner,
              bool slices_first = false);

// How many planes there are: one for each z, slice and batch item.
int64_t plane_count(const Axes& axes);

// Rows and columns past this are left to the plain tier, which can keep an axis with no table.
constexpr int64_t max_tabled_length = 1 << 26;

}  // namespace clrs
