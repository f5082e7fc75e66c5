#include "ops/plain/axes.hpp"

#include "common/failure.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <tuple>

namespace clrs {
namespace {

bool has(const std::vector<int>& axes, int axis) {
    return std::find(axes.begin(), axes.end(), axis) != axes.end();
}

// The axes that blend, in their order, and those that might at other sizes.
std::vector<int> blending_axes(const Pass& pass) {
    std::vector<int> axes = pass.tables.pass_order;
    if (takes_y_first(pass)) {
        std::swap(axes[0], axes[1]);
    }
    for (int axis = CLRS_MAX_RANK - 1; axis >= 0; --axis) {
        if (pass.filters[axis] > CLRS_FILTER_NEAREST && !has(axes, axis)) {
            axes.push_back(axis);
        }
    }
    // A host may set a filter on every axis, and resize a few.
    if (axes.size() > 3) {
        axes.resize(std::max<size_t>(pass.tables.pass_order.size(), 2));
    }
    return axes;
}

// The axis that the lanes must or had best follow. Of the others, the innermost of several.
int lane_axis(const Pass& pass, const std::vector<int>& blending) {
    if (pass.finish.compares() || is_yuv(pass.source)) {
        return is_yuv(pass.source) ? 1 : pass.finish.compared_axis;
    }
    if (pass.destination.packed_axis >= 0) {
        return pass.destination.packed_axis;
    }
    for (const int axis : {pass.finish.channel_axis, pass.source.packed_axis}) {
        if (axis >= 0 && !has(blending, axis)) {
            return axis;
        }
    }
    const std::vector<int> axes = axes_by_stride(pass.destination);
    const auto cost = [&](int axis) {
        const bool stands_for_z = axis == CLRS_MAX_RANK - 1 && axis >= pass.destination.rank;
        return std::tuple(has(blending, axis) || stands_for_z,
                          pass.filters[axis] != CLRS_FILTER_NONE, !pass.keeps(axis));
    };
    return *std::min_element(axes.begin(), axes.end(),
                             [&](int a, int b) { return cost(a) < cost(b); });
}

// x, y and z each get a table, so the axes that need one come first, and then the shortest.
OutputAxes complete(const Pass& pass, std::vector<int> spatial, int channel) {
    std::vector<int> rest;
    for (const int axis : axes_by_stride(pass.destination)) {
        if (axis != channel && !has(spatial, axis)) {
            rest.push_back(axis);
        }
    }
    const auto rank_of = [&](int axis) {
        return pass.filters[axis] != CLRS_FILTER_NONE ? -1
               : pass.keeps(axis)                     ? pass.destination.shape[axis]
                                                      : 0;
    };
    const auto take = [&](const auto& is_better) {
        const auto best = std::min_element(rest.begin(), rest.end(), is_better);
        spatial.push_back(*best);
        rest.erase(best);
    };
    const bool depth = spatial.size() == 3 || pass.destination.rank == CLRS_MAX_RANK;
    if (!depth) {
        // The axis past the rank stands in for z.
        rest.erase(std::find(rest.begin(), rest.end(), CLRS_MAX_RANK - 1));
    }
    while (spatial.size() < (depth ? 3 : 2)) {
        take([&](int a, int b) { return rank_of(a) < rank_of(b); });
    }
    return {spatial[0], spatial[1], depth ? spatial[2] : CLRS_MAX_RANK - 1,
            channel,    rest.at(0), depth};
}

}  // namespace

bool takes_y_first(const Pass& pass) {
    const std::vector<int>& order = pass.tables.pass_order;
    return pass.widens && !is_opencv(pass.tables.pipeline) && order.size() == 2 &&
           order[0] < order[1];
}

PlainAxes plain_axes(const Pass& pass) {
    const std::vector<int> blending = blending_axes(pass);
    const int lanes = lane_axis(pass, blending);
    const auto differs = [&](int axis) { return axis >= 0 && axis != lanes; };
    if (!has(blending, lanes) && !differs(pass.source.packed_axis) &&
        !differs(pass.destination.packed_axis) && !differs(pass.finish.channel_axis) &&
        !differs(pass.finish.compared_axis)) {
        const OutputAxes axes = complete(pass, blending, lanes);
        return {axes, axes, false, !blending.empty()};
    }
    if (pass.finish.compares() || is_yuv(pass.source)) {
        fail(CLRS_UNSUPPORTED, "with a YUV frame or an argmax, axis ", lanes,
             " holds the channels: it cannot be blended, and no other can be packed");
    }
    int spare = 0;
    while (has(blending, spare)) {
        ++spare;
    }
    const OutputAxes source = complete(pass, blending, spare);
    OutputAxes output = source;
    for (int* axis : {&output.x, &output.y, &output.z, &output.batch}) {
        if (*axis == lanes) {
            std::swap(*axis, output.channel);
        }
    }
    return {source, output, true, !blending.empty()};
}

}  // namespace clrs
