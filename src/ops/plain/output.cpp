#include "ops/plain/output.hpp"

#include "ops/launch/frame_table.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of kernels/plain/lanes.cl and output.cl.
struct OutputOptions {
    bool paired_words;
    bool depth;
    int destination_lane_bits;

    void print(Defines& defines) const {
        defines.add("PAIRED_WORDS", paired_words);
        defines.add("DEPTH", depth);
        defines.add("DESTINATION_LANE_BITS", destination_lane_bits);
    }
};

// Of kernels/plain/input.cl.
struct InputOptions {
    bool whole_slices;
    int source_lane_bits;
    bool three_lanes;

    void print(Defines& defines) const {
        defines.add("WHOLE_SLICES", whole_slices);
        defines.add("SOURCE_LANE_BITS", source_lane_bits);
        defines.add("THREE_LANES", three_lanes);
    }
};

// A wave on Adreno, and four warps on Mali. Images are stored in tiles, so they get squarer ones.
// So does a turned source, whose widths were the fastest on an H200.
const BuiltInShapes plain_shapes{
    {"turned-bytes", ShapeFrom{Provenance::guess}.group(64).width(4)},
    {"turned", ShapeFrom{Provenance::guess}.group(64).width(8)},
    {"image", ShapeFrom{Provenance::guess}.group(64).width(16)},
    {"", ShapeFrom{Provenance::guess}.group(64).width(32)},
};

int64_t slice_channels(const clrs_tensor& destination) {
    return is_image(destination) ? destination.lanes : 4;
}

// The most bits, up to `most`, for a side of a tile that leaves at most a quarter of the items
// idle.
int side_bits(int64_t length, int most) {
    while (most > 0 && round_up(length, int64_t{1} << most) > length + length / 3) {
        --most;
    }
    return most;
}

// Neighbouring items take neighbouring memory: a pixel's slices if they lie together, else columns.
void choose_tile(OutputGrid& grid, const LaunchShape& shape, bool slices_lie_together) {
    const int bits = ceil_log2(shape.group);
    const int slice_bits = slices_lie_together ? side_bits(grid.slices.value, bits) : 0;
    const int wanted_x_bits = std::min(ceil_log2(shape.width), bits - slice_bits);
    const int y_bits =
        side_bits(grid.height, bits - slice_bits - side_bits(grid.width, wanted_x_bits));
    grid.x_bits = side_bits(grid.width, bits - slice_bits - y_bits);
    grid.plane_bits = bits - grid.x_bits - y_bits;
}

}  // namespace

OutputLayout add_output(LaunchBuilder& builder, const std::string& words,
                        const clrs_tensor& destination, const OutputAxes& axes) {
    const LaunchShape shape = builder.choose_shape(words, plain_shapes);
    builder.define(OutputOptions{element_size(destination) == 8, axes.depth,
                                 lane_bits(destination, axes.channel)});
    const auto length = [&](int axis) { return static_cast<int>(destination.shape[axis]); };

    OutputLayout layout{};
    OutputGrid& grid = layout.grid;
    grid.width = length(axes.x);
    grid.height = length(axes.y);
    grid.channels = length(axes.channel);
    grid.batches = length(axes.batch);
    grid.slices =
        divider(divide_up(stored_length(destination, axes.channel), slice_channels(destination)));
    grid.x_step = step_along(destination, axes.x);
    grid.y_step = step_along(destination, axes.y);
    grid.channel_step = step_along(destination, axes.channel);
    grid.batch_step = step_along(destination, axes.batch);
    layout.depth = {divider(length(axes.z)), step_along(destination, axes.z)};
    choose_tile(grid, shape,
                !is_image(destination) && axes_by_stride(destination).front() == axes.channel);

    const int64_t planes = int64_t{grid.slices.value} * length(axes.z) * grid.batches;
    builder.counts_up_to(planes);
    layout.groups = {
        static_cast<size_t>(divide_up(grid.width, 1 << grid.x_bits)),
        static_cast<size_t>(divide_up(grid.height, shape.group >> grid.plane_bits >> grid.x_bits)),
        static_cast<size_t>(divide_up(planes, 1 << grid.plane_bits))};
    return layout;
}

void add_input(LaunchBuilder& builder, const clrs_tensor& source, const clrs_tensor& destination,
               int channel, bool in_order) {
    const int bits = channel < 0 ? 0 : lane_bits(source, channel);
    // Past the last channel of a wider destination slice, the source may have no lanes to read.
    const bool whole = in_order && bits >= 2 && slice_channels(destination) == 4 &&
                       destination.lanes <= source.lanes && element_size(source) < 8;
    builder.define(InputOptions{whole, bits, is_yuv(source) && destination.shape[1] <= 3});
    add_frame_table(builder, source);
}

std::string storage_words(const clrs_tensor& tensor) {
    return (is_image(tensor) ? "image " : "buffer ") + std::to_string(element_size(tensor)) +
           "-byte";
}

}  // namespace clrs
