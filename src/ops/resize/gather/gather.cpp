#include "ops/resize/gather/gather.hpp"

#include "ops/resize/pass_builder.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {

#include "resize/gather/parameters.h"

namespace {

// Up to cubic in 3-D, walking all taps costs less than going through memory between passes.
constexpr int64_t most_gathered_taps = 64;

struct GatherOptions {
    int64_t passes;

    void print(Defines& defines) const { defines.add("PASSES", passes); }
};

int position_of(const std::vector<int>& axes, int axis) {
    const auto found = std::find(axes.begin(), axes.end(), axis);
    return found == axes.end() ? -1 : static_cast<int>(found - axes.begin());
}

}  // namespace

std::optional<Launch> gather_launch(const Target& target, const Pass& pass) {
    int64_t taps = 1;
    for (const int axis : pass.tables.pass_order) {
        taps *= pass.axis(axis).taps;
    }
    if (pass.tables.pass_order.size() > 1 && taps > most_gathered_taps) {
        return std::nullopt;
    }
    const clrs_tensor& destination = pass.destination;
    PassBuilder builder(target, pass, "resize/gather/gather");
    builder.choose_shape("", {{"", ShapeFrom{Provenance::guess}.group(64)}});
    builder.define(GatherOptions{static_cast<int64_t>(pass.tables.pass_order.size())});

    std::vector<int> axes = pass.tables.pass_order;
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        if (!pass.blends(axis)) {
            axes.push_back(axis);
        }
    }
    const std::vector<int> memory_order = axes_by_stride(destination);

    GatherParameters parameters{};
    int64_t items = 1;
    for (int a = 0; a < CLRS_MAX_RANK; ++a) {
        const int axis = axes[a];
        const int digit = position_of(memory_order, axis);
        const int64_t cells = is_image(destination) ? slice_count(destination, axis)
                                                    : stored_length(destination, axis);
        parameters.axes[a] = builder.add_axis(axis);
        parameters.digit_of_axis[a] = digit;
        parameters.digits[digit] = divider(cells);
        items *= cells;
    }
    parameters.packed_axis = position_of(axes, destination.packed_axis);
    parameters.channel_axis = position_of(axes, pass.finish.channel_axis);
    parameters.constants = builder.add_channel_constants();
    return builder.finish_pass(parameters, items);
}

}  // namespace clrs
