#include "sampling/resize_tables.hpp"

#include "common/failure.hpp"
#include "sampling/coordinates.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/limits.hpp"
#include "sampling/nearest.hpp"
#include "sampling/placement.hpp"
#include "sampling/resize_checks.hpp"
#include "sampling/windows.hpp"
#include "tensor/element_type.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace clrs {
namespace {

bool is_reordered(const clrs_resize& resize, int axis) {
    return resize.channel_order != nullptr && axis == resize.channel_axis;
}

void check_only_reordered(const PlacedAxis& axis, int index) {
    const AxisRequest& request = axis.request;
    if (axis.placement.has_window || !request.is_identity() || request.scale.value_or(1) != 1) {
        fail(CLRS_UNSUPPORTED, "resize.channel_order is set, so axis ", index,
             " cannot also be resized, cropped or placed");
    }
}

void check_unresized(const AxisRequest& axis, int index) {
    require(axis.in == axis.out, "axis ", index, " has length ", axis.in, " in the source and ",
            axis.out, " in the destination, but ", Field{"resize.filter", index}, " is none");
    require(axis.scale.value_or(1) == 1, Field{"resize.scale", index}, " is ",
            axis.scale.value_or(1), ", but ", Field{"resize.filter", index}, " is none");
    require(axis.map < CLRS_MAP_CROP || axis.map == CLRS_MAP_PIXEL_OFFSET ||
                (axis.roi_start == 0 && axis.roi_end == 1 && axis.step == 1 && axis.offset == 0),
            Field{"resize.map", index}, " is ", axis.map, " and moves pixels, but ",
            Field{"resize.filter", index}, " is none");
}

std::vector<PlacedAxis> read_axes(const clrs_resize& resize, const clrs_tensor& source,
                                  const clrs_tensor& destination) {
    std::vector<PlacedAxis> axes;
    axes.reserve(source.rank);
    for (int index = 0; index < source.rank; ++index) {
        PlacedAxis& axis = axes.emplace_back(read_axis(resize, source, destination, index));
        if (is_reordered(resize, index)) {
            axis.request.out = axis.request.in;  // the order alone changes the channel count
            check_only_reordered(axis, index);
        } else if (axis.request.filter == CLRS_FILTER_NONE) {
            check_unresized(axis.request, index);
        }
    }
    apply_shape_rules(axes);
    return axes;
}

void check_table_size(const PlacedAxis& axis, int index) {
    const AxisRequest& request = axis.request;
    if (request.in == 0 || request.out == 0) {
        return;
    }
    const double taps = window_width(request);
    if (taps > most_taps) {
        fail(CLRS_OVER_LIMIT, "axis ", index, ", from ", request.in, " to ", request.out,
             ", needs ", static_cast<int64_t>(std::min(taps, 0x1p62)), " taps: the limit is ",
             most_taps);
    }
    const int64_t rows = std::max(request.out, axis.placement.destination_length);
    const int64_t entries = rows * static_cast<int64_t>(taps);
    if (entries > most_table_entries) {
        fail(CLRS_OVER_LIMIT, "axis ", index, ", from ", request.in, " to ", request.out,
             ", needs ", entries, " table entries: the limit is ", most_table_entries);
    }
}

void check_passes(const std::vector<PlacedAxis>& axes, const std::vector<int>& passes) {
    if (passes.size() > most_blended_axes) {
        fail(CLRS_UNSUPPORTED, "resize.filter blends ", passes.size(), " axes: at most ",
             most_blended_axes, " can be");
    }
    for (const int index : passes) {
        check_table_size(axes[index], index);
    }
}

double bytes_of(const clrs_tensor& tensor) {
    return std::accumulate(tensor.shape, tensor.shape + tensor.rank,
                           static_cast<double>(element_type(tensor.type).size), std::multiplies());
}

bool has_long_axis(const CheckedResize& resize, double tensor_bytes) {
    constexpr int64_t fewest_outputs = 1 << 21;
    constexpr double bytes_per_output = 16;
    // A block of the long form spans 255 pixels at most, however float32 rounds its coordinates.
    constexpr double longest_step = 8;
    const auto has_two_taps = [](const PlacedAxis& axis) {
        return axis.request.filter <= CLRS_FILTER_LINEAR && !axis.request.antialias;
    };
    const Numerics& numerics = resize.numerics;
    if (numerics.pass_order.size() != 1 || numerics.weights != WeightFormat::float32 ||
        !std::all_of(resize.axes.begin(), resize.axes.end(), has_two_taps)) {
        return false;
    }
    const auto& [axis, placement] = resize.axes[numerics.pass_order.front()];
    if (placement.destination_length <= fewest_outputs ||
        bytes_per_output * static_cast<double>(placement.destination_length) <= tensor_bytes) {
        return false;
    }
    const Coordinates x = source_coordinates(axis);
    const auto last = static_cast<int32_t>(axis.out - 1);
    return std::abs(x(last) - x(0)) <= longest_step * last;
}

AxisTable long_table(const PlacedAxis& axis) {
    AxisTable table = place({}, axis);
    table.kind = AxisTable::Kind::blend;
    table.taps = 2;
    table.part = [axis](int32_t begin, int32_t end) {
        PlacedAxis part = axis;
        part.placement.target_start -= begin;
        part.placement.destination_length = end - begin;
        part.placement.has_window = true;
        return place(blend_table(part.request, used_outputs(part), WeightFormat::float32), part);
    };
    return table;
}

AxisTable channel_table(const std::vector<int32_t>& order, int64_t source_channels) {
    AxisTable table = kept_axis(static_cast<int64_t>(order.size()));
    table.highest = static_cast<int32_t>(source_channels - 1);
    bool in_order = source_channels == table.length;
    for (int32_t c = 0; c < table.length; ++c) {
        in_order = in_order && order[c] == c;
    }
    if (!in_order) {
        table.kind = AxisTable::Kind::pick;
        table.first = order;
    }
    return table;
}

AxisTable copy_table(const PlacedAxis& axis) {
    AxisTable table = kept_axis(axis.request.out);
    if (!axis.placement.has_window) {
        return table;
    }
    const OutputRange outputs = used_outputs(axis);
    table.kind = AxisTable::Kind::pick;
    table.first.resize(outputs.size());
    std::iota(table.first.begin(), table.first.end(), outputs.begin);
    return place(std::move(table), axis);
}

Pipeline pipeline_of(WeightFormat format) {
    switch (format) {
        case WeightFormat::float32:
            return Pipeline::floating;
        case WeightFormat::opencv_two_taps:
            return Pipeline::opencv_linear;
        case WeightFormat::exact_two_taps:
            return Pipeline::opencv_exact;
        default:
            return Pipeline::fixed_point;
    }
}

}  // namespace

CheckedResize check_resize(const clrs_resize& resize, const clrs_tensor& source,
                           const clrs_tensor& destination) {
    check_shared_fields(resize, source, destination);
    CheckedResize checked;
    checked.axes = read_axes(resize, source, destination);
    checked.numerics = choose_numerics(checked.axes, resize.integer_arithmetic, source.type);
    check_passes(checked.axes, checked.numerics.pass_order);
    if (std::count(destination.shape, destination.shape + destination.rank, 0) > 0) {
        return {};
    }
    for (int index = 0; index < source.rank; ++index) {
        require(source.shape[index] > 0, Field{"source.shape", index},
                " is 0, so nothing can fill the destination");
    }
    checked.has_long_axis = has_long_axis(checked, bytes_of(source) + bytes_of(destination));
    if (resize.channel_order != nullptr) {
        checked.reordered_axis = resize.channel_axis;
        checked.channel_order.assign(resize.channel_order,
                                     resize.channel_order + resize.channel_count);
    }
    return checked;
}

ResizeTables build_resize_tables(const CheckedResize& resize) {
    const auto& [weights, quantize, passes] = resize.numerics;
    ResizeTables tables{{}, pipeline_of(weights), quantize, passes};
    for (int index = 0; index < static_cast<int>(resize.axes.size()); ++index) {
        const PlacedAxis& axis = resize.axes[index];
        AxisTable& table = tables.axes[index];
        if (std::count(passes.begin(), passes.end(), index) > 0) {
            table = resize.has_long_axis
                        ? long_table(axis)
                        : place(blend_table(axis.request, used_outputs(axis), weights), axis);
        } else if (index == resize.reordered_axis) {
            table = channel_table(resize.channel_order, axis.request.in);
        } else if (axis.request.is_identity()) {
            table = copy_table(axis);
        } else {
            table = place(nearest_table(axis.request, used_outputs(axis)), axis);
        }
    }
    return tables;
}

}  // namespace clrs
