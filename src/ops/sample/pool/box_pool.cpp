#include "ops/sample/pool/box_pool.hpp"

#include "ops/sample/sampling_builder.hpp"

#include <algorithm>

namespace clrs {

#include "sample/pool/parameters.h"

namespace {

// Of kernels/sample/pool.
struct PoolOptions {
    int64_t elements = 1;
    int rows = 1;
    int team = 1;
    bool interleaved = false;

    void print(Defines& defines) const {
        defines.add("ELEMENTS", elements);
        defines.add("ROWS", rows);
        defines.add("TEAM", team);
        defines.add("INTERLEAVED", interleaved);
    }
};

constexpr auto pool_on_nvidia = ShapeFrom{Provenance::h100_sweep}.group(128).elements(8).repeats(4);

const BuiltInShapes pool_shapes{
    {"cpu interleaved", ShapeFrom{Provenance::pocl_sweep}.elements(16).repeats(16)},
    {"cpu", ShapeFrom{Provenance::pocl_sweep}.elements(8).repeats(2)},
    {"interleaved", pool_on_nvidia.elements(4).repeats(32)},
    {"4-item", pool_on_nvidia.rows(4)},
    {"", pool_on_nvidia.rows(2)},
    {"", ShapeFrom{Provenance::guess}.group(64).elements(4).repeats(4)},
};

// So that a warp of 32 covers about one row of bins. A team changes the order of a sum, so it is no
// part of the launch's shape.
int team_size(const Sampling& sampling) {
    const clrs_sample& sample = sampling.sample;
    const bool has_two_taps =
        sample.warp == CLRS_WARP_CROP_AND_RESIZE || sample.sampling_ratio == 1;
    const int64_t width = sampling.destination.shape[3];
    if (width >= 32) {
        return 1;
    }
    return width > 8 || has_two_taps ? 2 : 4;
}

bool is_unpacked_buffer(const clrs_tensor& tensor) {
    return !is_image(tensor) && !is_yuv(tensor) && tensor.packed_axis < 0;
}

bool averages_linear_samples(const clrs_sample& sample) {
    return takes_boxes(sample) && sample.filter == CLRS_FILTER_LINEAR &&
           (sample.warp == CLRS_WARP_CROP_AND_RESIZE || sample.pool == CLRS_POOL_AVERAGE);
}

// A picture's few channels are one block.
int64_t block_channels(int64_t channels, int64_t most) {
    while (most > channels && channels >= 4) {
        most /= 2;
    }
    return std::min(most, channels);
}

Steps steps_of(const clrs_tensor& tensor) {
    return {step_along(tensor, 3), step_along(tensor, 2), step_along(tensor, 1),
            step_along(tensor, 0)};
}

}  // namespace

std::optional<Launch> box_pool_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& destination = sampling.destination;
    if (!averages_linear_samples(sampling.sample) || !is_unpacked_buffer(sampling.source) ||
        !is_unpacked_buffer(destination)) {
        return std::nullopt;
    }
    PoolOptions options;
    options.interleaved = is_adjacent(sampling.source, 1) && is_adjacent(destination, 1);
    options.team = target.cpu_kernels || options.interleaved ? 1 : team_size(sampling);
    LaunchBuilder builder(target, "sample/pool/box_pool");
    const LaunchShape shape =
        builder.choose_shape(std::string(target.cpu_kernels ? "cpu " : "") +
                                 (options.interleaved ? "interleaved " : "planar ") +
                                 std::to_string(options.team) + "-item",
                             pool_shapes);
    options.elements = block_channels(destination.shape[1], shape.elements);
    const int64_t parts = (options.team > 1 ? options.elements : 1) * shape.group;
    if (shape.group % options.team != 0 ||
        !builder.claim_local_memory(int64_t{sizeof(TileTaps)} + parts * int64_t{sizeof(float)})) {
        return std::nullopt;
    }
    options.rows = shape.rows;
    builder.define(options);

    PoolParameters p{};
    p.rules = add_boxes(builder, sampling, offsetof(PoolParameters, rules));
    p.own = add_channel_tables(builder, sampling);
    p.source = steps_of(sampling.source);
    p.destination = steps_of(destination);
    p.channels = static_cast<int>(destination.shape[1]);
    p.height = static_cast<int>(destination.shape[2]);
    p.width = static_cast<int>(destination.shape[3]);
    p.tile_width = divider(even_portion(p.width, most_tile_side));
    p.tile_height = divider(even_portion(p.height, most_tile_side));
    p.x_tiles = divider(divide_up(p.width, p.tile_width.value));
    p.y_tiles = divider(divide_up(p.height, p.tile_height.value));

    const int64_t tiles = int64_t{p.x_tiles.value} * p.y_tiles.value;
    const int64_t all_tiles = tiles * destination.shape[0];
    const int64_t blocks = divide_up(p.channels, options.elements);
    const int64_t repeats =
        target.affordable_repeats(shape.repeats, all_tiles * blocks * shape.group);
    // A group takes channels side by side if they lie so, or if one layer of bins would not fill
    // it.
    const int64_t layer_items = int64_t{options.team} * p.tile_width.value * p.tile_height.value;
    const int64_t job_blocks = options.interleaved ? 1 : even_portion(blocks, repeats);
    const int64_t jobs = divide_up(blocks, job_blocks);
    p.layers = divider(even_portion(
        jobs, options.interleaved ? repeats : std::max<int64_t>(shape.group / layer_items, 1)));
    p.job_channels = static_cast<int>(job_blocks * options.elements);
    builder.counts_up_to(all_tiles);
    Launch launch = builder.finish_plain(
        p,
        {static_cast<size_t>(all_tiles), static_cast<size_t>(divide_up(jobs, p.layers.value)), 1});
    launch.shorten = [tiles](int64_t count, unsigned char* /*parameters*/, Groups& groups) {
        groups[0] = static_cast<size_t>(tiles * count);
    };
    return launch;
}

}  // namespace clrs
