#include "ops/resize_request.hpp"

#include "common/failure.hpp"
#include "ops/families.hpp"
#include "ops/launch/addressing.hpp"
#include "ops/launch/builder.hpp"
#include "ops/launch/staging.hpp"
#include "sampling/labels.hpp"
#include "sampling/turns.hpp"
#include "tensor/frame.hpp"
#include "tensor/layout.hpp"
#include "tensor/tensor.hpp"
#include "tensor/views.hpp"

#include <algorithm>
#include <utility>

namespace clrs {
namespace {

Finish describe_finish(const clrs_resize& resize, Quantize quantize, clrs_type source_type) {
    Finish finish;
    finish.quantize = quantize;
    finish.quantize_to = source_type;
    const ChannelFields fields(resize, "resize");
    finish.normalizes = fields.normalizes();
    finish.channel_axis = fields.has_values() ? resize.channel_axis : -1;
    finish.channels = fields.values(resize.fill);
    return finish;
}

bool filter_widens(const clrs_resize& resize, int rank) {
    return resize.antialias != 0 ||
           std::any_of(resize.filter, resize.filter + rank, [](auto filter) {
               return filter == CLRS_FILTER_AREA || filter == CLRS_FILTER_POOL;
           });
}

// An integer pipeline fixes the order; otherwise the axis that shrinks most leaves the least.
int first_axis_to_blend(const Pass& pass) {
    const std::vector<int>& order = pass.tables.pass_order;
    if (pass.rounds_passes()) {
        return order.front();
    }
    return *std::min_element(order.begin(), order.end(), [&](int a, int b) {
        return pass.destination.shape[a] * pass.source.shape[b] <
               pass.destination.shape[b] * pass.source.shape[a];
    });
}

// Returns a pass that does one axis of `rest` into scratch memory, and leaves `rest` the others.
Pass split_off_first_axis(Pass& rest, uint64_t scratch_offset) {
    const int blended = first_axis_to_blend(rest);
    Pass first{rest.source, rest.source, rest.from, {Slot::scratch, scratch_offset}, {}, {}};
    first.widens = rest.widens;
    first.filters = rest.filters;
    first.tables.pipeline = rest.tables.pipeline;
    first.tables.pass_order = {blended};
    if (rest.rounds_passes()) {
        first.finish.quantize = rest.finish.quantize;
        first.finish.quantize_to = rest.finish.quantize_to;
    }
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        AxisTable& table = rest.tables.axes[axis];
        first.tables.axes[axis] = kept_axis(rest.source.shape[axis]);
        if (axis == blended || (!rest.blends(axis) && table.length < rest.source.shape[axis])) {
            first.destination.shape[axis] = table.length;
            first.tables.axes[axis] = std::exchange(table, kept_axis(table.length));
            table.inside_begin = first.axis(axis).inside_begin;
            table.inside_end = first.axis(axis).inside_end;
        }
    }

    clrs_tensor& between = first.destination;
    between.type = rest.rounds_passes() ? rest.source.type : CLRS_F32;
    between.storage = CLRS_BUFFER;
    between.pixel_format = CLRS_PIXELS_NONE;
    check_shape(between, "the intermediate pass");
    lay_out_densely(between, axes_by_stride(is_yuv(rest.source) ? rest.destination : rest.source));
    rest.source = between = checked_tensor(between, "the intermediate pass");
    rest.from = first.to;
    std::vector<int>& order = rest.tables.pass_order;
    order.erase(std::find(order.begin(), order.end(), blended));
    return first;
}

// Returns a pass that converts the frame of `rest` into scratch memory.
Pass split_off_conversion(Pass& rest) {
    Pass first{
        rest.source, describe_tensor(rest.source.type, CLRS_LAYOUT_NHWC, 4, rest.source.shape),
        rest.from,   {Slot::scratch},
        {},          {}};
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        first.tables.axes[axis] = kept_axis(rest.source.shape[axis]);
    }
    first.filters[2] = first.filters[3] = CLRS_FILTER_NEAREST;
    rest.source = first.destination = checked_tensor(first.destination, "the converted frame");
    rest.from = first.to;
    return first;
}

void add_launches(const Target& target, Pass pass, Blueprint& blueprint) {
    if (std::optional<Launch> launch = resize_launch(target, pass)) {
        blueprint.launches.push_back(std::move(*launch));
        return;
    }
    Pass first = converts_first(target, pass)
                     ? split_off_conversion(pass)
                     : split_off_first_axis(pass, round_up(blueprint.scratch_bytes, 16));
    blueprint.scratch_bytes = first.to.offset + stored_bytes(first.destination);
    add_launches(target, std::move(first), blueprint);
    add_launches(target, std::move(pass), blueprint);
}

Pass with_tables(Pass pass, const CheckedResize& resize) {
    pass.tables = build_resize_tables(resize);
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        AxisTable& table = pass.tables.axes[axis];
        pass.finish.fills |= table.inside_begin > 0 || table.inside_end < table.length;
        if (pass.keeps(axis)) {
            table = kept_axis(pass.destination.shape[axis]);
        }
    }
    return pass;
}

clrs_tensor upright(const clrs_resize& resize, clrs_tensor source) {
    const Turn turn(resize, source);
    if (turn.swaps) {
        swap_axes(source, source.rank - 2, source.rank - 1);
    }
    if (turn.reverses_y) {
        reverse_axis(source, source.rank - 2);
    }
    if (turn.reverses_x) {
        reverse_axis(source, source.rank - 1);
    }
    return source;
}

// Tables are built last and for each blueprint anew, so a refusal costs nothing, and a plan, which
// keeps its request, keeps no table on the host.
Request make_request(const clrs_resize& resize, const clrs_tensor& source,
                     const clrs_tensor& destination, bool is_real) {
    require(resize.reserved == 0, "resize.reserved is ", resize.reserved, ", not 0");
    Pass whole{upright(resize, source), destination, {Slot::source}, {Slot::destination}, {}, {}};
    const clrs_tensor values =
        resize.argmax != 0 ? scores_behind(resize, whole.source, destination) : destination;
    CheckedResize checked = check_resize(resize, whole.source, values);
    std::copy_n(values.shape, CLRS_MAX_RANK, whole.destination.shape);
    if (!is_empty(destination)) {
        whole.finish = describe_finish(resize, checked.numerics.quantize, source.type);
        whole.finish.compared_axis = resize.argmax != 0 ? resize.channel_axis : -1;
        whole.widens = filter_widens(resize, source.rank);
        std::copy_n(resize.filter, source.rank, whole.filters.begin());
    }
    auto lay_out = [checked = std::move(checked), whole = std::move(whole), source, destination,
                    is_real](const Target& target) {
        if (is_real) {
            target.check_tensor(source, "source", false);
            target.check_tensor(destination, "destination", true);
        }
        Blueprint blueprint{source_operands(source), {}, 0};
        blueprint.operands.push_back({Slot::destination, destination});
        if (!is_empty(whole.destination)) {
            check_index_width(target, whole.source);
            check_index_width(target, whole.destination);
            Pass pass = with_tables(whole, checked);
            stage_image(target, Slot::source, pass.widens, pass.source, blueprint);
            stage_image(target, Slot::destination, true, pass.destination, blueprint);
            add_launches(target, std::move(pass), blueprint);
        }
        return blueprint;
    };
    return {"resize", resize.tier, resize.compile, std::move(lay_out)};
}

// The axes whose lengths may change the programs. A host may set a filter on every axis, and
// resize a few.
std::vector<int> filtered_axes(const clrs_resize& resize, int rank) {
    std::vector<int> axes;
    for (int axis = 0; axis < rank; ++axis) {
        if (resize.filter[axis] > CLRS_FILTER_NEAREST &&
            (resize.channel_count == 0 || axis != resize.channel_axis)) {
            axes.push_back(axis);
        }
    }
    axes.erase(axes.begin(), axes.begin() + (axes.size() > 3 ? 2 : 0));
    return axes;
}

clrs_tensor with_no_strides(clrs_tensor tensor) {
    for (int axis = 0; !is_yuv(tensor) && axis < CLRS_MAX_RANK; ++axis) {
        tensor.strides[axis] = tensor.step_x[axis] = tensor.step_y[axis] = 0;
    }
    return tensor;
}

}  // namespace

Request resize_request(const clrs_resize& resize, const clrs_tensor& source,
                       const clrs_tensor& destination) {
    return make_request(resize, source, destination, true);
}

std::vector<Request> requests_of_other_sizes(clrs_resize resize, const clrs_tensor& source,
                                             const clrs_tensor& destination) {
    clrs_tensor from = with_no_strides(source);
    clrs_tensor to = with_no_strides(destination);
    std::vector<Request> requests;
    // OpenCV's area has other arithmetic where it grows, and a steep filter is split into passes.
    for (const auto& [in, out] : {std::pair{2, 3}, {3, 2}, {256, 1}}) {
        for (const int axis : filtered_axes(resize, source.rank)) {
            from.shape[axis] = in;
            to.shape[axis] = out;
            resize.has_scale[axis] = 0;
            if (resize.map[axis] == CLRS_MAP_BOX) {
                resize.roi_start[axis] = 0;
                resize.roi_end[axis] = in;
            }
            resize.source_start[axis] = resize.source_length[axis] = 0;
            resize.target_start[axis] = resize.target_length[axis] = 0;
        }
        try {
            requests.push_back(make_request(resize, from, to, false));
        } catch (const Failure&) {
            continue;  // planning would refuse such sizes too
        }
    }
    return requests;
}

}  // namespace clrs
