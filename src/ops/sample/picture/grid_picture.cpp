#include "ops/sample/picture/grid_picture.hpp"

#include "ops/sample/sampling_builder.hpp"

#include <algorithm>

namespace clrs {

#include "sample/picture/parameters.h"

namespace {

// Of kernels/sample/picture.
struct GridPictureOptions {
    int64_t pixel_bytes = 0;
    int64_t channels = 0;
    bool adjacent_channels = false;

    void print(Defines& defines) const {
        defines.add("PIXEL_BYTES", pixel_bytes);
        defines.add("CHANNELS", channels);
        defines.add("ADJACENT_CHANNELS", adjacent_channels);
    }
};

const BuiltInShapes grid_picture_shapes{
    {"", ShapeFrom{Provenance::h100_sweep}.group(128).repeats(16).width(16).height(8)},
    {"", ShapeFrom{Provenance::guess}.group(64).repeats(4).width(16).height(4)},
};

}  // namespace

std::optional<Launch> grid_picture_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    if (!sampling.blends_a_picture()) {
        return std::nullopt;
    }
    LaunchBuilder builder(target, "sample/picture/grid_picture");
    const LaunchShape shape = builder.choose_shape("", grid_picture_shapes);
    PictureParameters parameters{add_sampling(builder, sampling),
                                 add_channel_tables(builder, sampling)};
    builder.define(
        GridPictureOptions{source.shape[1], destination.shape[1], is_adjacent(destination, 1)});
    builder.define(AntialiasOptions{sampling});

    SampleParameters& p = parameters.sampling;
    p.tile_width = divider(std::min(shape.width, p.axes[0].length));
    p.tile_height = divider(std::min(shape.height, p.axes[1].length));
    p.x_tiles = divider(divide_up(p.axes[0].length, p.tile_width.value));
    const int64_t line_items =
        int64_t{p.tile_width.value} * p.tile_height.value * p.x_tiles.value * destination.shape[0];
    const int64_t lines = divide_up(p.axes[1].length, p.tile_height.value);
    const int64_t own_lines =
        even_portion(lines, target.affordable_repeats(shape.repeats, line_items * lines));
    p.rows_per_tile = static_cast<int>(own_lines * p.tile_height.value);
    p.y_tiles = divider(divide_up(lines, own_lines));
    return builder.finish(parameters, line_items * p.y_tiles.value, destination.shape[0]);
}

}  // namespace clrs
