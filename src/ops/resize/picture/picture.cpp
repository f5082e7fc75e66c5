#include "ops/resize/picture/picture.hpp"

#include "ops/launch/frame_table.hpp"
#include "ops/resize/entries.hpp"
#include "ops/resize/pass_builder.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <numeric>

namespace clrs {

#include "resize/picture/parameters.h"

namespace {

constexpr int y_axis = 2;
constexpr int x_axis = 3;

// Of kernels/resize/picture.
struct PictureOptions {
    int64_t rows, across;
    bool turned, blends;

    void print(Defines& defines) const {
        defines.add("ROWS", rows);
        defines.add("ACROSS", across);
        defines.add("TURNED", turned);
        defines.add("BLENDS", blends);
    }
};

const BuiltInShapes picture_shapes{
    {"turned", ShapeFrom{Provenance::h100_sweep}.group(128).rows(8).width(32)},
    {"", ShapeFrom{Provenance::h100_sweep}.group(128).rows(8).width(64)},
    {"", ShapeFrom{Provenance::guess}.group(64).rows(4).width(16)},
};

bool suits_tensors(const Pass& pass) {
    const clrs_tensor& from = pass.source;
    const clrs_tensor& to = pass.destination;
    const uint64_t bytes = (is_yuv(from) ? extent_of_frame(from) : extent_of(from)).bytes;
    const bool fits_stores =
        is_image(to) ? to.packed_axis == 1 && to.lanes == 4 : to.packed_axis < 0;
    return from.rank == 4 && !is_image(from) && from.packed_axis < 0 && bytes < INT32_MAX &&
           to.shape[1] == 3 && fits_stores && (is_yuv(from) || pass.crosses(y_axis, x_axis));
}

bool suits_tables(const Pass& pass) {
    const AxisTable& channels = pass.axis(1);
    const std::vector<int>& order = pass.tables.pass_order;
    return element_size(pass.source) <= 4 && !pass.finish.compares() && pass.keeps(0) &&
           !pass.blends(1) && channels.inside_end - channels.inside_begin == 3 &&
           pass.finish.channel_axis <= 1 && pass.finish.channel_axis != 0 &&
           pass.axis(x_axis).taps <= 2 && pass.axis(y_axis).taps <= 2 &&
           (!pass.rounds_passes() || order.size() == 1 || order.front() == x_axis);
}

// In elements. Without planes of its own, a channel's offset is added along x.
int offset_of(const Pass& pass, int axis, int plane, int64_t index) {
    const clrs_tensor& source = pass.source;
    if (is_yuv(source)) {
        return static_cast<int>(sample_offset(source, axis, plane, index) / element_size(source));
    }
    const int channel = axis == x_axis ? first_tap(pass.axis(1), plane) : 0;
    return static_cast<int>((index * source.strides[axis] + channel * source.strides[1]) /
                            element_size(source));
}

PictureAxis add_axis(PassBuilder& builder, const Pass& pass, int axis) {
    const AxisTable& table = pass.axis(axis);
    const std::vector<int32_t> words = entries_of(table, pass.tables.pipeline, EntryForm::two_taps);
    std::vector<PictureTaps> entries(table.length);
    for (size_t i = 0; i < entries.size(); ++i) {
        for (int plane = 0; plane < 3; ++plane) {
            entries[i].low[plane] = offset_of(pass, axis, plane, std::max(words[4 * i], 0));
            entries[i].high[plane] = offset_of(pass, axis, plane, words[4 * i + 1]);
        }
        entries[i].low_weight = words[4 * i + 2];
        entries[i].high_weight = words[4 * i + 3];
    }
    return {
        step_along(pass.destination, axis),   table.length,    table.inside_begin, table.inside_end,
        builder.add_table(as_words(entries)), table.fixed_bits};
}

}  // namespace

std::optional<Launch> picture_launch(const Target& target, const Pass& pass) {
    if (!suits_tensors(pass) || !suits_tables(pass)) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "resize/picture/picture");
    const bool turned =
        pass.crosses(y_axis, x_axis) && closest_of(pass.source, y_axis, x_axis) == y_axis;
    const LaunchShape shape = builder.choose_shape(turned ? "turned" : "", picture_shapes);
    const int64_t across = std::gcd(shape.width, shape.group);
    const int64_t along = shape.rows * (shape.group / across);
    if (turned && !builder.claim_local_memory(3 * along * (across + 1) * builder.result_bytes())) {
        return std::nullopt;
    }
    builder.define(PictureOptions{shape.rows, across, turned, !pass.is_nearest()});
    add_frame_table(builder, pass.source);

    ResizedPicture p{};
    p.across = add_axis(builder, pass, turned ? y_axis : x_axis);
    p.along = add_axis(builder, pass, turned ? x_axis : y_axis);
    p.tiles_across = divider(divide_up(p.across.length, across));
    p.tiles_along = divider(divide_up(p.along.length, along));
    const Operands planes = source_operands(pass.source);
    for (size_t k = 0; k < 3; ++k) {
        p.frame_steps[k] = step_along(planes[k % planes.size()].tensor, 0);
        p.colours[k] = first_tap(pass.axis(1), static_cast<int32_t>(k));
    }
    p.destination_batch = step_along(pass.destination, 0);
    p.destination_channel = step_along(pass.destination, 1);
    p.constants = builder.add_channel_constants();
    p.constants_step = builder.channel_constants_step();
    const int64_t tiles = pass.destination.shape[0] * p.tiles_across.value * p.tiles_along.value;
    return builder.finish(p, tiles * shape.group);
}

}  // namespace clrs
