// Lays out grid_sample.cl and affine_grid.cl.
#include "ops/sample/sample_launch.hpp"

#include "ops/sample/sample_parameters.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// A warp on NVIDIA: a wider team would only repeat the work of finding taps.
constexpr int64_t widest_team = 32;

// How channels are moved.
struct Runs {
    int length;
    bool loaded, stored;
};

Runs find_runs(const clrs_tensor& source, const clrs_tensor& destination) {
    if (is_image(destination)) {
        return {static_cast<int>(destination.lanes),
                is_image(source) && source.lanes == destination.lanes, true};
    }
    if (is_image(source)) {
        return {static_cast<int>(source.lanes), true, false};
    }
    const int length = shared_run_length(source, destination, 1);
    return {length, length > 1, length > 1};
}

// How many channels lie side by side in the destination.
int64_t adjacent_channels(const clrs_tensor& destination) {
    if (destination.packed_axis >= 0) {
        return destination.lanes;
    }
    return is_adjacent(destination, 1) ? destination.shape[1] : 1;
}

std::string kind_words(const Sampling& sampling, const Runs& runs) {
    const clrs_tensor& destination = sampling.destination;
    std::string words = adjacent_channels(destination) > 1 ? "interleaved" : "planar";
    if (is_image(sampling.source) || is_image(destination)) {
        words = "image";
    } else if (runs.length > 1) {
        words = "vector";
    } else if (destination.shape[1] < 4) {
        words += destination.shape[1] == 1 ? " 1-channel" : " few-channel";
    }
    words += " " + std::to_string(element_size(sampling.source)) + "-byte";
    words += " " + std::to_string(tap_count(sampling.sample)) + "-tap";
    return words + (sampling.rank() == 3 ? " 3-d" : "");
}

// Cuts a plane into tiles, and returns how many work-items they take, teams aside.
int64_t divide_plane(const LaunchShape& shape, SampleParameters& parameters) {
    const int64_t width = parameters.axes[0].length;
    const int64_t lines = divide_up(parameters.axes[1].length, shape.rows);
    // A narrow or short plane is one tile, so that no item is idle.
    parameters.tile_width = divider(width < 2 * shape.width ? width : shape.width);
    parameters.tile_height = divider(lines < 2 * shape.height ? lines : shape.height);
    parameters.x_tiles = divider(divide_up(width, parameters.tile_width.value));
    parameters.y_tiles = divider(divide_up(lines, parameters.tile_height.value));
    return round_up(width, parameters.tile_width.value) *
           round_up(lines, parameters.tile_height.value);
}

}  // namespace

Launch grid_sample_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& destination = sampling.destination;
    const Runs runs = find_runs(sampling.source, destination);
    LaunchBuilder builder(target, "grid_sample");
    const LaunchShape shape = builder.choose_shape(kind_words(sampling, runs));
    SampleParameters parameters = add_sampling(builder, sampling);

    const int64_t channels = parameters.stored_channels;
    const int64_t elements = round_up(
        channels < 4 ? std::min<int64_t>(channels, shape.elements) : shape.elements, runs.length);
    builder.define("POINTS", shape.rows);
    builder.define("ELEMENTS", elements);
    builder.define("RUN", runs.length);
    builder.define("LOAD_RUNS", runs.loaded ? 1 : 0);
    builder.define("STORE_RUNS", runs.stored ? 1 : 0);
    builder.define_if(is_adjacent(sampling.source, sampling.source.rank - 1), "ADJACENT_TAPS");

    const int64_t lane_blocks = divide_up(adjacent_channels(destination), elements);
    const int64_t team = divide_up(lane_blocks, divide_up(lane_blocks, widest_team));
    const int64_t depth = sampling.rank() == 3 ? destination.shape[2] : 1;
    const int64_t items_per_group =
        divide_plane(shape, parameters) * team * depth * destination.shape[0];
    const int64_t blocks = divide_up(channels, elements * team);
    const int64_t groups =
        divide_up(blocks, target.affordable_repeats(shape.repeats, items_per_group * blocks));
    parameters.team = divider(team);
    parameters.depth = divider(depth);
    parameters.channels_per_group = static_cast<int>(divide_up(blocks, groups) * elements * team);
    parameters.channel_groups = divider(divide_up(channels, parameters.channels_per_group));
    return builder.finish(parameters, items_per_group * parameters.channel_groups.value);
}

Launch affine_grid_launch(const Target& target, const clrs_sample& sample, const GridRules& rules,
                          const clrs_tensor& matrices, const clrs_tensor& grid) {
    const int rank = grid.rank - 2;
    LaunchBuilder builder(target, "affine_grid");
    builder.choose_shape("");
    builder.set_destination(grid, {Slot::destination});

    AffineGridParameters parameters{};
    parameters.coordinates =
        add_coordinates(builder, sample, rules, matrices, grid.shape + 1, rank);
    parameters.batch_step = step_along(grid, 0);
    parameters.component_step = step_along(grid, rank + 1);
    int64_t items = grid.shape[0];
    for (int k = 0; k < 3; ++k) {
        parameters.lengths[k] = divider(k < rank ? grid.shape[rank - k] : 1);
        parameters.steps[k] = k < rank ? step_along(grid, rank - k) : Step{};
        items *= parameters.lengths[k].value;
    }
    return builder.finish(parameters, items);
}

}  // namespace clrs
