// Lays out grid_sample.cl and affine_grid.cl.
#include "ops/sample/sample_launch.hpp"

#include "ops/sample/sample_parameters.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// A warp on NVIDIA: a wider team would only repeat the work of finding taps.
constexpr int64_t widest_team = 32;

// Under this many channels, one block holds them all.
constexpr int64_t few_channels = 4;

constexpr int64_t widest_point_list = 16;

// A smaller stage holds too little of a plane, so devices with less local memory do without.
constexpr int64_t stage_bytes = (48 << 10) - reserved_local_bytes;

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

int64_t plane_span(const clrs_tensor& buffer) {
    int64_t bytes = 0;
    for (int axis = 2; axis < buffer.rank; ++axis) {
        bytes += (buffer.shape[axis] - 1) * buffer.strides[axis];
    }
    return bytes / element_size(buffer) + 1;
}

// A narrow destination is a list of unrelated points, as in deformable attention, not a picture.
// Where they read each pixel of a small plane many times, a group stays on few planes and stages
// them. Returns the stage's elements, or 0.
int64_t stage_length(const Target& target, const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    const bool plain_planes =
        has_plain_planes(sampling) && std::all_of(source.strides + 1, source.strides + source.rank,
                                                  [](int64_t stride) { return stride >= 0; });
    const int64_t columns = destination.shape[destination.rank - 1];
    if (!plain_planes || source.shape[1] < few_channels || columns > widest_point_list ||
        !fits_local_memory(target, stage_bytes)) {
        return 0;
    }
    const int64_t points = columns * destination.shape[destination.rank - 2];
    const int64_t length = stage_bytes / element_size(source);
    // Staging a quarter of a plane still pays.
    return plane_span(source) <= std::min(4 * length, points / 2) ? length : 0;
}

// Up to `most`, halved until the planes fit in the stage or only one is left.
int64_t staged_channels(const clrs_tensor& source, int64_t stage, int64_t most) {
    while (most > 1 &&
           (most - 1) * source.strides[1] / element_size(source) + plane_span(source) > stage) {
        most /= 2;
    }
    return most;
}

std::string kind_words(const Sampling& sampling, const Runs& runs, bool staged) {
    const clrs_tensor& destination = sampling.destination;
    std::string words = adjacent_channels(destination) > 1 ? "interleaved" : "planar";
    if (is_image(sampling.source) || is_image(destination)) {
        words = "image";
    } else if (runs.length > 1) {
        words = "vector";
    } else if (destination.shape[1] < few_channels) {
        words += destination.shape[1] == 1 ? " 1-channel" : " few-channel";
    } else if (staged) {
        words = "staged";
    }
    words += " " + std::to_string(element_size(sampling.source)) + "-byte";
    words += " " + std::to_string(tap_count(sampling.sample)) + "-tap";
    return words + (sampling.rank() == 3 ? " 3-d" : "");
}

// A tile is the items that lie side by side. A narrow or short plane is one tile across or down, so
// that no item is idle.
void choose_tile(const LaunchShape& shape, SampleParameters& parameters) {
    const int64_t columns = parameters.axes[0].length;
    const int64_t lines = divide_up(parameters.axes[1].length, shape.rows);
    const int64_t width = columns < int64_t{2} * shape.width ? columns : shape.width;
    const int64_t height = divide_up(int64_t{shape.width} * shape.height, width);
    parameters.tile_width = divider(width);
    parameters.tile_height = divider(lines < 2 * height ? lines : height);
    parameters.x_tiles = divider(divide_up(columns, width));
}

// A group that stages is one tile of whole rows, if it has the items for a row.
void choose_group_tile(const LaunchShape& shape, SampleParameters& parameters) {
    const int64_t columns = parameters.axes[0].length;
    const int64_t width = even_share(columns, shape.group);
    parameters.tile_width = divider(width);
    parameters.tile_height = divider(shape.group / width);
    parameters.x_tiles = divider(divide_up(columns, width));
}

// Where a grid leads is unknown, but one with a point for every pixel usually follows them.
void describe_sweeps(LaunchBuilder& builder, const Sampling& sampling, bool channels_apart) {
    const clrs_tensor& destination = sampling.destination;
    builder.allow_prefetch();
    const std::vector<int> channels_first{0, 1, 2, 3, 4};
    if (std::equal(destination.shape + 2, destination.shape + destination.rank,
                   sampling.source.shape + 2, std::greater_equal{})) {
        builder.sweeps_source(sampling.source,
                              channels_apart ? channels_first : std::vector{0, 2, 3, 4, 1});
    }
    if (!channels_apart && !is_affine(sampling.sample) &&
        sampling.coordinates.shape[0] == destination.shape[0]) {
        builder.sweeps_coordinates(sampling.coordinates, channels_first);
    }
}

}  // namespace

bool has_plain_planes(const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    return !is_image(sampling.destination) && source.packed_axis < 0 &&
           is_adjacent(source, source.rank - 1) && adjacent_channels(sampling.destination) == 1;
}

Launch grid_sample_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& destination = sampling.destination;
    const Runs runs = find_runs(sampling.source, destination);
    LaunchBuilder builder(target, "grid_sample");
    const int64_t stage = stage_length(target, sampling);
    const LaunchShape shape = builder.choose_shape(kind_words(sampling, runs, stage > 0));
    SampleParameters parameters = add_sampling(builder, sampling);

    const int64_t channels = parameters.stored_channels;
    const bool one_block = channels < few_channels;
    int64_t elements = round_up(one_block ? channels : shape.elements, runs.length);
    if (stage > 0) {
        elements = staged_channels(sampling.source, stage, elements);
        parameters.plane_span = static_cast<int>(plane_span(sampling.source));
        builder.define("STAGED", stage);
        builder.define_if(true, "GROUP_TILES");
    }
    builder.define_if(one_block, "ONE_BLOCK");
    builder.define("POINTS", shape.rows);
    builder.define("ELEMENTS", elements);
    builder.define("RUN", runs.length);
    builder.define("LOAD_RUNS", runs.loaded ? 1 : 0);
    builder.define("STORE_RUNS", runs.stored ? 1 : 0);
    builder.define_if(!runs.loaded && is_adjacent(sampling.source, sampling.source.rank - 1),
                      "ADJACENT_TAPS");

    const int64_t team =
        even_share(divide_up(adjacent_channels(destination), elements), widest_team);
    builder.define_if(!one_block && adjacent_channels(destination) > 1, "TEAMS");
    (stage > 0 ? choose_group_tile : choose_tile)(shape, parameters);
    const int64_t tile_items =
        stage > 0 ? shape.group : team * parameters.tile_width.value * parameters.tile_height.value;
    const int64_t depth = sampling.rank() == 3 ? destination.shape[2] : 1;
    const int64_t line_items = tile_items * parameters.x_tiles.value * depth * destination.shape[0];
    const int64_t line_rows = int64_t{shape.rows} * parameters.tile_height.value;
    const int64_t lines = divide_up(parameters.axes[1].length, line_rows);
    const int64_t blocks = divide_up(channels, elements * team);

    // An item's repeats go to channels first, which share their taps, and then to lines.
    const int repeats = target.affordable_repeats(shape.repeats, line_items * lines * blocks);
    const int64_t own_blocks = stage > 0 ? 1 : even_share(blocks, repeats);
    const int64_t own_lines = even_share(lines, repeats / own_blocks);
    parameters.team = divider(team);
    parameters.depth = divider(depth);
    parameters.rows_per_tile = static_cast<int>(own_lines * line_rows);
    parameters.y_tiles = divider(divide_up(lines, own_lines));
    parameters.channels_per_group = static_cast<int>(own_blocks * elements * team);
    parameters.channel_groups = divider(divide_up(blocks, own_blocks));
    describe_sweeps(builder, sampling, parameters.channel_groups.value > 1);
    return builder.finish(parameters,
                          line_items * parameters.y_tiles.value * parameters.channel_groups.value);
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
