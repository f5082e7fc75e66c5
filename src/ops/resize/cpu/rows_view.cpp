#include "ops/resize/cpu/rows_view.hpp"

#include "ops/resize/table_forms.hpp"
#include "tensor/frame.hpp"

#include <algorithm>
#include <utility>

namespace clrs {
namespace {

// The kernel separates up to this many channels of a turned source.
constexpr int64_t widest_turned_pixel = 4;

// Planes share rows of up to this many values, in enough slices for a few threads.
constexpr int64_t shared_row_length = 512;
constexpr int64_t fewest_slices = 8;

// OpenCV's two taps may clamp onto one pixel, or the second may have no weight. Either leaves a
// count of 1. Along x that is the same as adding the weights; along y the kernel takes both.
AxisTable blend_inside(const Pass& pass, int axis, bool adds_weights) {
    AxisTable table = as_blend(pass.axis(axis), pass.is_fixed_point());
    if (!pass.blends(axis) || !is_opencv(pass.tables.pipeline)) {
        return table;
    }
    for (size_t i = 0; i < table.first.size(); ++i) {
        int32_t* const weights = &table.fixed_weights[2 * i];
        if (table.first[i] < table.lowest || table.first[i] >= table.highest || weights[1] == 0) {
            table.first[i] = std::clamp(table.first[i], table.lowest, table.highest);
            table.count[i] = 1;
            weights[0] += adds_weights ? std::exchange(weights[1], 0) : 0;
        }
    }
    return table;
}

template <class Weight>
void reverse_each(std::vector<Weight>& weights, const AxisTable& table, bool with_padding) {
    for (size_t i = 0; !weights.empty() && i < table.count.size(); ++i) {
        Weight* const row = &weights[i * table.taps];
        std::reverse(row, row + (with_padding ? table.taps : table.count[i]));
    }
}

void mirror_source(clrs_tensor& source, int axis, AxisTable& table) {
    reverse_axis(source, axis);
    const auto last = static_cast<int32_t>(source.shape[axis] - 1);
    for (size_t i = 0; i < table.first.size(); ++i) {
        table.first[i] = last - (table.first[i] + table.count[i] - 1);
    }
    table.lowest = last - std::exchange(table.highest, last - table.lowest);
    reverse_each(table.weights, table, false);
    reverse_each(table.fixed_weights, table, false);
}

void mirror_destination(clrs_tensor& destination, int axis, AxisTable& table) {
    reverse_axis(destination, axis);
    for (std::vector<int32_t>* field : {&table.first, &table.count, &table.fixed_weights}) {
        std::reverse(field->begin(), field->end());
    }
    std::reverse(table.weights.begin(), table.weights.end());
    reverse_each(table.weights, table, true);
    reverse_each(table.fixed_weights, table, true);
    table.inside_begin =
        table.length - std::exchange(table.inside_end, table.length - table.inside_begin);
}

// In elements, or for a frame in pixels; 0 down a frame.
int64_t step_in_row(const clrs_tensor& source, int axis) {
    if (!is_yuv(source)) {
        return element_step(source, axis);
    }
    return source.step_x[axis] == right ? 1 : source.step_x[axis] == left ? -1 : 0;
}

// With the shuffles that the usual formats need.
bool can_load_frame(const Pass& pass, const AxisRoles& roles) {
    const clrs_tensor& frame = pass.source;
    const int64_t chroma_step = sample_step(frame, 1);
    return !pass.blends(0) && !must_blend_y_first(pass, roles) && sample_step(frame, 0) <= 2 &&
           chroma_step <= 4 && chroma_step != 3 && chroma_step == sample_step(frame, 2);
}

bool has_small_pixels(const clrs_tensor& tensor, int channel) {
    return stored_length(tensor, channel) < fewest_channel_lanes &&
           (tensor.packed_axis < 0 || slice_count(tensor, channel) == 1);
}

// Short rows of several planes make one, which shares the cost of starting a row and a work-item.
void slice_small_planes(const Pass& pass, RowsView& view) {
    AxisRoles& roles = view.roles;
    const int64_t width = std::max(pass.source.shape[roles.x], pass.destination.shape[roles.x]);
    const int64_t wanted = shared_row_length / round_up(width, vector_lanes);
    if (wanted < 2 || view.turned_step != 0 || element_step(pass.source, roles.x) != 1 ||
        element_step(pass.destination, roles.x) != 1) {
        return;
    }
    const int64_t* shape = pass.destination.shape;
    if (pass.finish.channel_axis < 0 && pass.keeps(roles.z) &&
        shape[roles.z] > shape[roles.channel]) {
        std::swap(roles.z, roles.channel);
    }
    const int64_t planes = shape[roles.channel];
    if (pass.keeps(roles.channel) && planes >= fewest_slices) {
        view.slice = std::min(wanted, planes / fewest_slices);
    }
}

// False if the tensors' slices do not match.
bool choose_slices(const Pass& pass, RowsView& view) {
    const int channel = view.roles.channel;
    view.loads_whole_pixels = view.roles.interleaved && has_small_pixels(pass.source, channel) &&
                              has_small_pixels(pass.destination, channel);
    if (view.loads_whole_pixels) {
        view.slice = stored_length(pass.destination, channel);
        return true;
    }
    const bool is_packed = pass.source.packed_axis >= 0 || pass.destination.packed_axis >= 0;
    if (view.roles.interleaved && pass.keeps(channel)) {
        view.slice = unbroken_channels(pass.source, pass.destination, channel);
        return view.slice != 0;
    }
    if (is_packed || is_yuv(pass.source)) {
        return false;
    }
    slice_small_planes(pass, view);
    return true;
}

bool can_load_turned(const Pass& pass, const RowsView& view) {
    const AxisRoles& roles = view.roles;
    const RowSteps steps = view.source_steps(view.slice);
    const bool alternate = view.turned_step <= widest_turned_pixel &&
                           steps.channels <= view.turned_step &&
                           std::abs(element_step(view.source, roles.channel)) == 1;
    return view.turned_step > 0 && (view.turned_step == 1 || alternate) && !pass.blends(roles.z) &&
           !must_blend_y_first(pass, roles);
}

}  // namespace

int64_t sample_step(const clrs_tensor& source, int plane) {
    return is_yuv(source) ? source.planes[plane].pixel_stride / element_size(source) : 0;
}

RowSteps RowsView::source_steps(int64_t channels) const {
    const int64_t all = source.shape[roles.channel];
    channels = loads_whole_pixels ? all : std::min(channels, all);
    const bool only_slice = channels == all;
    // These two are as they lie in the line, after they have been loaded.
    if (turned_step == 1) {
        return {channels, 1, channels, only_slice};
    }
    if (is_yuv(source)) {
        return {1, INT32_MAX, channels, only_slice};
    }
    return {turned_step != 0 ? turned_step : element_step(source, roles.x),
            element_step(source, roles.channel), channels, only_slice};
}

RowSteps RowsView::destination_steps(int64_t channels) const {
    const int64_t all = stored_length(destination, roles.channel);
    return {element_step(destination, roles.x), element_step(destination, roles.channel),
            std::min(channels, all), channels >= all};
}

std::optional<RowsView> view_rows(const Pass& pass, const AxisRoles& roles, bool turned) {
    RowsView view{roles, pass.source, pass.destination, {}, {}};
    const int64_t step = step_in_row(pass.source, turned ? roles.y : roles.x);
    view.turned_step = turned ? std::abs(step) : 0;
    if (!choose_slices(pass, view) || (turned && !can_load_turned(pass, view)) ||
        (is_yuv(pass.source) && (step == 0 || !can_load_frame(pass, roles)))) {
        return std::nullopt;
    }
    view.x = blend_inside(pass, roles.x, true);
    view.y = blend_inside(pass, roles.y, false);
    if (step < 0) {
        mirror_source(view.source, turned ? roles.y : roles.x, turned ? view.y : view.x);
    }
    if (turned && view.y.first.front() > view.y.first.back()) {
        mirror_destination(view.destination, roles.y, view.y);
    }
    return view;
}

}  // namespace clrs
