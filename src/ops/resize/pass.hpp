#pragma once

#include "ops/launch/blueprint.hpp"
#include "sampling/channel_fields.hpp"
#include "sampling/resize_tables.hpp"
#include "tensor/views.hpp"

#include <optional>

namespace clrs {

// What happens to a value between its last pass and its store.
struct Finish {
    Quantize quantize = Quantize::none;
    clrs_type quantize_to = CLRS_F32;
    bool fills = false;
    bool normalizes = false;
    int channel_axis = -1;  // -1: `channels` has one entry, for all
    std::vector<ChannelValues> channels{ChannelValues{}};
    // Of an argmax. The pass's destination has the scores' length there, and room for one label.
    int compared_axis = -1;

    [[nodiscard]] bool compares() const { return compared_axis >= 0; }
};

// The part of a resize that one launch does: usually all of it.
struct Pass {
    clrs_tensor source, destination;
    Place from, to;
    ResizeTables tables;
    Finish finish;
    bool widens = false;  // the filter takes more taps the more an axis shrinks
    // As asked for, even where these sizes leave nothing to do.
    std::array<clrs_filter, CLRS_MAX_RANK> filters{};

    [[nodiscard]] const AxisTable& axis(int index) const { return tables.axes[index]; }
    [[nodiscard]] bool keeps(int index) const { return axis(index).kind == AxisTable::Kind::keep; }
    [[nodiscard]] bool blends(int index) const {
        return axis(index).kind == AxisTable::Kind::blend;
    }
    // Of the two axes, the source is dense along one and the destination along the other.
    [[nodiscard]] bool crosses(int a, int b) const {
        const auto moves = [&](int axis) {
            return source.shape[axis] > 1 && destination.shape[axis] > 1;
        };
        return moves(a) && moves(b) && closest_of(source, a, b) != closest_of(destination, a, b);
    }
    [[nodiscard]] bool is_nearest() const { return tables.pass_order.empty(); }
    [[nodiscard]] bool has_long_axis() const {
        return !is_nearest() && axis(tables.pass_order.front()).part;
    }
    [[nodiscard]] bool is_fixed_point() const {
        return tables.pipeline != Pipeline::floating && !is_nearest();
    }
    // Passes then keep their order, and the source's type holds what lies between them.
    [[nodiscard]] bool rounds_passes() const {
        return is_fixed_point() || (finish.quantize == Quantize::each_pass && !is_nearest());
    }
};

}  // namespace clrs
