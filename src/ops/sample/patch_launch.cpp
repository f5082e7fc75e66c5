// Lays out grid_patch.cl.
#include "ops/sample/sample_launch.hpp"
#include "ops/sample/sample_parameters.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Holds a tile of 32 by 32 at any angle, or one that shrinks its source by a third.
constexpr int64_t patch_side = 48;

// With less, a GPU's local memory is often just its cache, and a copy there gains nothing.
constexpr int64_t least_local_bytes = (48 << 10) - reserved_local_bytes;

// A smaller group would hold too much of the patch in each item's registers.
constexpr int least_patch_group = 128;

// Fewer channels do not repay finding the patch, and a smaller picture leaves most of a tile idle.
constexpr int64_t least_patch_channels = 4;
constexpr int64_t least_picture_side = 24;

constexpr int64_t many_channels = 32;

// An item does the work of about this many of grid_sample's, so fewer of them fill a device.
constexpr int64_t item_weight = 16;

// A source much larger than the destination is usually shrunk, and then no tile fits a patch.
bool suits_patches(const Sampling& sampling) {
    const auto side_suits = [&](int axis) {
        const int64_t length = sampling.destination.shape[axis];
        return length >= least_picture_side && 2 * sampling.source.shape[axis] <= 3 * length;
    };
    return sampling.rank() == 2 && tap_count(sampling.sample) > 1 && sampling.sample.fill == 0 &&
           has_plain_planes(sampling) && sampling.destination.packed_axis < 0 &&
           sampling.source.shape[1] >= least_patch_channels && side_suits(2) && side_suits(3);
}

}  // namespace

std::optional<Launch> grid_patch_launch(const Target& target, const Sampling& sampling) {
    if (!suits_patches(sampling) || !fits_local_memory(target, least_local_bytes)) {
        return std::nullopt;
    }
    const int taps = tap_count(sampling.sample);
    const int64_t channels = sampling.source.shape[1];
    LaunchBuilder builder(target, "grid_patch");
    const LaunchShape shape = builder.choose_shape(
        std::to_string(element_size(sampling.source)) + "-byte " + std::to_string(taps) + "-tap" +
        (channels >= many_channels ? " many-channel" : ""));
    const int64_t at_once = int64_t{1} << ceil_log2(std::min(shape.elements, 4));
    const int64_t patch_bytes =
        round_up(patch_side * patch_side, shape.group) * at_once * int64_t{sizeof(float)};
    if (shape.group < least_patch_group || !fits_local_memory(target, patch_bytes)) {
        return std::nullopt;
    }
    SampleParameters parameters = add_sampling(builder, sampling);
    builder.define("PATCH_SIDE", patch_side);
    builder.define("PATCH_POINTS", shape.rows);
    builder.define("PATCH_CHANNELS", at_once);
    // For tiles that do not fit.
    builder.define("POINTS", 1);
    builder.define("ELEMENTS", 8 / taps);
    builder.define("RUN", 1);
    builder.define_if(true, "ADJACENT_TAPS");
    builder.define_if(true, "GROUP_TILES");

    const int width = std::min(shape.width, shape.group);
    parameters.tile_width = divider(width);
    parameters.tile_height = divider(shape.group / width);
    parameters.rows_per_tile = shape.group / width * shape.rows;
    parameters.x_tiles = divider(divide_up(parameters.axes[0].length, width));
    parameters.y_tiles = divider(divide_up(parameters.axes[1].length, parameters.rows_per_tile));
    const int64_t block_items = int64_t{shape.group} * parameters.x_tiles.value *
                                parameters.y_tiles.value * sampling.destination.shape[0];
    const int64_t blocks = divide_up(channels, at_once);
    const int64_t own_blocks = even_share(
        blocks, target.affordable_repeats(shape.repeats, item_weight * block_items * blocks));
    parameters.channels_per_group = static_cast<int>(own_blocks * at_once);
    parameters.channel_groups = divider(divide_up(blocks, own_blocks));
    return builder.finish(parameters, block_items * parameters.channel_groups.value);
}

}  // namespace clrs
