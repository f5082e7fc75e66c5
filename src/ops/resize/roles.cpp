#include "ops/resize/roles.hpp"

#include "ops/resize/table_forms.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of kernels/resize/planes.cl.
struct PlaneOptions {
    bool packed;
    bool unused_lanes;
    bool picks_outer_axes;

    void print(Defines& defines) const {
        defines.add("PACKED", packed);
        defines.add("UNUSED_LANES", unused_lanes);
        defines.add("PICKS_OUTER_AXES", picks_outer_axes);
    }
};

// A kept innermost axis this long makes a good row by itself.
constexpr int64_t long_row = 64;

void remove_axis(std::vector<int>& axes, int axis) {
    axes.erase(std::find(axes.begin(), axes.end(), axis));
}

int take_front(std::vector<int>& axes) {
    const int axis = axes.front();
    axes.erase(axes.begin());
    return axis;
}

// The axis that must be the channel: -1 if any may be, none if the demands conflict.
std::optional<int> required_channel(const Pass& pass) {
    int channel = -1;
    for (const int axis : {pass.source.packed_axis, pass.destination.packed_axis,
                           pass.finish.channel_axis, is_yuv(pass.source) ? 1 : -1}) {
        if (axis >= 0 && ((channel >= 0 && axis != channel) || pass.blends(axis))) {
            return std::nullopt;
        }
        channel = std::max(channel, axis);
    }
    return channel;
}

// From its front to its back, and skipping next to nothing.
bool reads_whole_axis(const Pass& pass, int axis) {
    const AxisTable& table = pass.axis(axis);
    const int64_t slack = pass.source.shape[axis] / 8;
    const int64_t most = pass.source.shape[axis] - slack;
    return int64_t{table.taps} * table.length >= most && first_tap(table, 0) <= slack &&
           first_tap(table, table.length - 1) + table.taps >= most;
}

// Each load along a row would then take a cache line of its own.
bool is_narrowly_turned(const Pass& pass) {
    const clrs_tensor& source = pass.source;
    if (source.rank != 4 || is_image(source) || !pass.crosses(2, 3)) {
        return false;
    }
    const bool has_wide_pixels =
        is_adjacent(source, 1) && source.shape[1] * element_size(source) > 16;
    return !has_wide_pixels && pass.axis(2).taps <= 2 && pass.axis(3).taps <= 2;
}

}  // namespace

bool works_along_rows(const Pass& pass) {
    return !pass.finish.compares() && !is_yuv(pass.source) && !is_narrowly_turned(pass);
}

std::optional<AxisRoles> assign_roles(const Pass& pass, const clrs_tensor& leading) {
    const std::optional<int> required = required_channel(pass);
    if (!required) {
        return std::nullopt;
    }
    std::vector<int> axes = axes_by_stride(leading);
    const int innermost = axes.front();
    const auto resized =
        std::count_if(axes.begin(), axes.end(), [&](int axis) { return !pass.keeps(axis); });

    AxisRoles roles{};
    roles.channel = *required;
    if (roles.channel < 0 && pass.keeps(innermost) &&
        (resized > 1 || leading.shape[innermost] < long_row)) {
        roles.channel = innermost;
    }
    roles.interleaved =
        roles.channel >= 0 && (roles.channel == innermost || roles.channel == leading.packed_axis);
    if (roles.channel >= 0) {
        remove_axis(axes, roles.channel);
    }

    // x is the innermost axis that is left, unless three others blend. Then those that blend, those
    // that pick and those that are kept follow.
    const bool x_must_blend = pass.tables.pass_order.size() == 3;
    std::stable_sort(axes.begin() + (x_must_blend ? 0 : 1), axes.end(),
                     [&](int a, int b) { return pass.axis(a).kind > pass.axis(b).kind; });
    roles.x = take_front(axes);
    roles.y = take_front(axes);
    roles.z = take_front(axes);
    if (roles.channel < 0) {
        roles.channel = take_front(axes);
    }
    roles.batch = axes.front();
    return roles;
}

bool may_choose_channel(const Pass& pass, const AxisRoles& roles) {
    return !roles.interleaved && required_channel(pass) == -1;
}

bool keeps_pass_order(const Pass& pass, const AxisRoles& roles, int first) {
    const std::vector<int>& order = pass.tables.pass_order;
    return !pass.rounds_passes() ||
           (!pass.blends(roles.z) && (order.size() == 1 || order.front() == first));
}

bool must_blend_y_first(const Pass& pass, const AxisRoles& roles) {
    return !is_opencv(pass.tables.pipeline) && !keeps_pass_order(pass, roles, roles.x) &&
           keeps_pass_order(pass, roles, roles.y);
}

Axes add_axes(PassBuilder& builder, const Pass& pass, const AxisRoles& roles, int64_t inner,
              bool slices_first) {
    PlaneOptions options{};
    options.packed = pass.source.packed_axis >= 0 || pass.destination.packed_axis >= 0;
    options.unused_lanes =
        stored_length(pass.destination, roles.channel) > pass.destination.shape[roles.channel];
    options.picks_outer_axes =
        !pass.keeps(roles.batch) || !pass.keeps(roles.z) || !pass.keeps(roles.channel);
    builder.define(options);
    Axes axes{};
    axes.channel = builder.add_axis(roles.channel);
    axes.x = builder.bare_axis(roles.x);
    axes.y = builder.bare_axis(roles.y);
    axes.z = builder.add_axis(roles.z);
    axes.batch = builder.add_axis(roles.batch);
    axes.stored_channels = static_cast<int>(stored_length(pass.destination, roles.channel));
    axes.inner = divider(inner);
    axes.slices = divider(divide_up(axes.stored_channels, inner));
    axes.constants = builder.add_channel_constants();
    axes.constants_step = builder.channel_constants_step();

    builder.allow_prefetch();
    std::vector<int> order{roles.batch, roles.channel, roles.z, roles.y, roles.x};
    if (std::all_of(order.begin(), order.end(),
                    [&](int axis) { return reads_whole_axis(pass, axis); })) {
        if (axes.slices.value == 1 || slices_first) {
            remove_axis(order, roles.channel);
        }
        builder.sweeps_source(pass.source, order);
    }
    return axes;
}

int64_t plane_count(const Axes& axes) {
    return int64_t{axes.z.length.value} * axes.slices.value * axes.batch.length.value;
}

}  // namespace clrs
