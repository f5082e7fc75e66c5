#include "ops/sample/direct/grid_sample.hpp"

#include "ops/sample/direct/options.hpp"
#include "ops/sample/sampling_builder.hpp"
#include "tensor/tensor.hpp"
#include "tensor/views.hpp"

#include <algorithm>

namespace clrs {
namespace {

// A warp on NVIDIA: a wider team would only repeat the work of finding taps.
constexpr int64_t widest_team = 32;

// Under this many channels, one block holds them all.
constexpr int64_t few_channels = 4;

constexpr int64_t widest_point_list = 16;

// Copying this many pixels costs less than one point's scattered loads.
constexpr int64_t pixels_for_a_point = 8;
// Fewer points leave a group too little to do.
constexpr int64_t least_long_list = 512;

// About what an H100's L1 cache keeps.
constexpr int64_t cached_bytes = 192 << 10;

constexpr auto direct_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(128).elements(4).repeats(4).width(32).height(4);
constexpr auto flat_on_nvidia = direct_on_nvidia.width(64).height(2).prefetch(16);

const BuiltInShapes direct_shapes{
    {"image", direct_on_nvidia.elements(8).repeats(8).width(8).height(16)},
    {"staged", direct_on_nvidia.group(256).rows(2).repeats(256).height(8).registers(64)},
    {"scattered", direct_on_nvidia.group(256).elements(1).registers(48)},
    {"1-channel 3-d matrix",
     direct_on_nvidia.elements(1).rows(2).repeats(16).registers(64).prefetch(32)},
    {"1-channel 1-tap matrix", direct_on_nvidia.elements(1).rows(3).registers(48).prefetch(32)},
    {"few-channel 2-tap matrix", flat_on_nvidia.rows(2).registers(64)},
    {"few-channel 4-tap", flat_on_nvidia.repeats(8).width(16).registers(48)},
    {"1-channel 1-byte", flat_on_nvidia.elements(1).rows(2).repeats(8).registers(64)},
    {"1-channel 3-d", direct_on_nvidia.elements(1).registers(64).prefetch(32)},
    {"1-channel", direct_on_nvidia.elements(1).prefetch(32)},
    {"few-channel", flat_on_nvidia.group(64).width(32).registers(48)},
    {"vector 3-d", direct_on_nvidia.elements(8).repeats(6).width(8).registers(64).prefetch(32)},
    {"vector", direct_on_nvidia.width(8).prefetch(32)},
    {"interleaved", direct_on_nvidia.elements(5).prefetch(32)},
    {"4-tap", direct_on_nvidia.repeats(16).height(8).registers(128)},
    {"", flat_on_nvidia.registers(64)},
    {"staged",
     ShapeFrom{Provenance::guess}.group(256).elements(4).rows(2).repeats(64).width(32).height(8)},
    {"", ShapeFrom{Provenance::guess}.group(64).elements(4).repeats(4).width(16).height(4)},
};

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

int64_t plane_span(const clrs_tensor& buffer) {
    int64_t bytes = 0;
    for (int axis = 2; axis < buffer.rank; ++axis) {
        bytes += (buffer.shape[axis] - 1) * buffer.strides[axis];
    }
    return bytes / element_size(buffer) + 1;
}

// A narrow destination is a list of unrelated points, as in deformable attention, not a picture.
// Where they read most sectors of a small plane, a group stays on few planes and copies
// them to local memory. Returns the copy's elements, or 0.
int64_t plane_copy_length(const Target& target, const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    const bool plain_planes =
        sampling.has_plain_planes() && std::all_of(source.strides + 1, source.strides + source.rank,
                                                   [](int64_t stride) { return stride >= 0; });
    const int64_t columns = destination.shape[destination.rank - 1];
    if (!plain_planes || source.shape[1] < few_channels || columns > widest_point_list ||
        !target.has_ample_local_memory()) {
        return 0;
    }
    const int64_t points = columns * destination.shape[destination.rank - 2];
    const int64_t length = ample_local_bytes / element_size(source);
    const int64_t repaid = points < least_long_list ? points / 2 : pixels_for_a_point * points;
    // Copying a quarter of a plane still pays.
    return plane_span(source) <= std::min(4 * length, repaid) ? length : 0;
}

// A long list of points, or a table that many points look up, reads all over its planes. Where
// those outgrow the L1 cache together, the whole device does best to stay on one at a time.
bool is_scattered(const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& to = sampling.destination;
    const int64_t points = to.shape[2] * to.shape[3] * to.shape[4];
    const bool is_list =
        to.shape[to.rank - 1] <= widest_point_list || points == to.shape[to.rank - 1];
    return sampling.sample.warp == CLRS_WARP_GRID && sampling.has_plain_planes() &&
           source.shape[1] > 1 && points >= least_long_list &&
           source.shape[1] * plane_span(source) * element_size(source) > cached_bytes &&
           (is_list || (sampling.rank() == 3 && points >= 8 * plane_span(source)));
}

// A grid of one row is such a list too, and work-items go down it as they do any other.
Sampling with_list_upright(Sampling sampling) {
    if (sampling.sample.warp == CLRS_WARP_GRID && sampling.rank() == 2 &&
        sampling.destination.shape[2] == 1 && !is_image(sampling.destination) &&
        sampling.coordinates.packed_axis < 0 && !is_image(sampling.coordinates)) {
        swap_axes(sampling.destination, 2, 3);
        swap_axes(sampling.coordinates, 1, 2);
    }
    return sampling;
}

// Up to `most`, halved until the planes fit in the copy or only one is left.
int64_t copied_channels(const clrs_tensor& source, int64_t copy_length, int64_t most) {
    while (most > 1 && (most - 1) * source.strides[1] / element_size(source) + plane_span(source) >
                           copy_length) {
        most /= 2;
    }
    return most;
}

std::string kind_words(const Sampling& sampling, const Runs& runs, bool copies_planes) {
    const clrs_tensor& destination = sampling.destination;
    std::string words = sampling.adjacent_channels() > 1 ? "interleaved" : "planar";
    if (is_image(sampling.source) || is_image(destination)) {
        words = "image";
    } else if (runs.length > 1) {
        words = "vector";
    } else if (destination.shape[1] < few_channels) {
        words += destination.shape[1] == 1 ? " 1-channel" : " few-channel";
    } else if (copies_planes) {
        words = "staged";  // as stored tuning has it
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

// A group that copies planes is one tile of whole rows, if it has the items for a row.
void choose_group_tile(const LaunchShape& shape, SampleParameters& parameters) {
    const int64_t columns = parameters.axes[0].length;
    const int64_t width = even_portion(columns, shape.group);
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
    if (!channels_apart && !takes_matrices(sampling.sample) &&
        sampling.coordinates.shape[0] == destination.shape[0]) {
        builder.sweeps_coordinates(sampling.coordinates, channels_first);
    }
}

}  // namespace

std::optional<Launch> grid_sample_launch(const Target& target, const Sampling& given) {
    if (!given.samples_elements() || given.has_stages() || given.sample.antialias != 0) {
        return std::nullopt;
    }
    const Sampling upright = with_list_upright(given);
    const Sampling& sampling = plane_copy_length(target, upright) > 0 ? upright : given;
    const clrs_tensor& destination = sampling.destination;
    const Runs runs = find_runs(sampling.source, destination);
    LaunchBuilder builder(target, "sample/direct/grid_sample");
    const int64_t copy_length = plane_copy_length(target, sampling);
    const bool scattered = copy_length == 0 && is_scattered(sampling);
    const LaunchShape shape =
        builder.choose_shape(kind_words(sampling, runs, copy_length > 0), direct_shapes,
                             takes_matrices(sampling.sample) ? " matrix"
                             : scattered                     ? " scattered"
                                                             : "");
    SampleParameters parameters = add_sampling(builder, sampling);

    const int64_t channels = parameters.stored_channels;
    const bool one_block = channels < few_channels && !(scattered && shape.elements < channels);
    int64_t elements = round_up(one_block ? channels : shape.elements, runs.length);
    if (copy_length > 0) {
        elements = copied_channels(sampling.source, copy_length, elements);
        parameters.plane_span = static_cast<int>(plane_span(sampling.source));
    }
    if (copy_length > 0 &&
        !builder.claim_local_memory(copy_length * element_size(sampling.source))) {
        return std::nullopt;
    }
    DirectOptions options;
    options.points = shape.rows;
    options.elements = elements;
    options.run = runs.length;
    options.plane_copy_length = copy_length;
    options.load_runs = runs.loaded;
    options.store_runs = runs.stored;
    options.adjacent_taps = !runs.loaded && is_adjacent(sampling.source, sampling.source.rank - 1);
    options.all_channels_at_once = one_block;
    options.channel_teams = !one_block && sampling.adjacent_channels() > 1;
    options.group_is_tile = copy_length > 0;
    builder.define(options);

    const int64_t team =
        even_portion(divide_up(sampling.adjacent_channels(), elements), widest_team);
    (copy_length > 0 ? choose_group_tile : choose_tile)(shape, parameters);
    const int64_t tile_items =
        copy_length > 0 ? shape.group
                        : team * parameters.tile_width.value * parameters.tile_height.value;
    const int64_t depth = sampling.rank() == 3 ? destination.shape[2] : 1;
    const int64_t line_items = tile_items * parameters.x_tiles.value * depth * destination.shape[0];
    const int64_t line_rows = int64_t{shape.rows} * parameters.tile_height.value;
    const int64_t lines = divide_up(parameters.axes[1].length, line_rows);
    const int64_t blocks = divide_up(channels, elements * team);

    // An item's repeats go to channels first, which share their taps, and then to lines.
    const int repeats = target.affordable_repeats(shape.repeats, line_items * lines * blocks);
    const int64_t own_blocks = copy_length > 0 || scattered ? 1 : even_portion(blocks, repeats);
    const int64_t least_lines = divide_up(
        parameters.plane_span, pixels_for_a_point * line_rows * parameters.tile_width.value);
    const int64_t own_lines = even_portion(lines, std::max(repeats / own_blocks, least_lines));
    parameters.team = divider(team);
    parameters.depth = divider(depth);
    parameters.rows_per_tile = static_cast<int>(own_lines * line_rows);
    parameters.y_tiles = divider(divide_up(lines, own_lines));
    parameters.channels_per_group = static_cast<int>(own_blocks * elements * team);
    parameters.channel_groups = divider(divide_up(blocks, own_blocks));
    describe_sweeps(builder, sampling, parameters.channel_groups.value > 1);
    return builder.finish(parameters,
                          line_items * parameters.y_tiles.value * parameters.channel_groups.value,
                          destination.shape[0]);
}

}  // namespace clrs
