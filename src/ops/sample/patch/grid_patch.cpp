#include "ops/sample/patch/grid_patch.hpp"

#include "ops/sample/direct/options.hpp"
#include "ops/sample/sampling_builder.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of grid_patch.cl.
struct PatchOptions {
    int64_t patch_side = 0;
    int64_t patch_points = 0;
    int64_t patch_channels = 0;

    void print(Defines& defines) const {
        defines.add("PATCH_SIDE", patch_side);
        defines.add("PATCH_POINTS", patch_points);
        defines.add("PATCH_CHANNELS", patch_channels);
    }
};

constexpr auto patch_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(256).elements(2).rows(4).repeats(16).width(32).height(
        8);

const BuiltInShapes patch_shapes{
    {"4-tap", patch_on_nvidia.repeats(32).registers(128)},
    {"many-channel", patch_on_nvidia.elements(4).repeats(8).registers(128)},
    {"", patch_on_nvidia.registers(80)},
    {"",
     ShapeFrom{Provenance::guess}.group(256).elements(2).rows(4).repeats(16).width(32).height(8)},
};

// Holds a tile of 32 by 32 at any angle, or one that shrinks its source by a third.
constexpr int64_t patch_side = 48;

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
    return sampling.samples_elements() && sampling.rank() == 2 && tap_count(sampling.sample) > 1 &&
           !sampling.has_fill() && !sampling.has_stages() && sampling.sample.antialias == 0 &&
           sampling.has_plain_planes() && sampling.destination.packed_axis < 0 &&
           sampling.source.shape[1] >= least_patch_channels && side_suits(2) && side_suits(3);
}

}  // namespace

std::optional<Launch> grid_patch_launch(const Target& target, const Sampling& sampling) {
    if (!suits_patches(sampling) || !target.has_ample_local_memory()) {
        return std::nullopt;
    }
    const int taps = tap_count(sampling.sample);
    const int64_t channels = sampling.source.shape[1];
    LaunchBuilder builder(target, "sample/patch/grid_patch");
    const LaunchShape shape = builder.choose_shape(
        std::to_string(element_size(sampling.source)) + "-byte " + std::to_string(taps) + "-tap" +
            (channels >= many_channels ? " many-channel" : ""),
        patch_shapes);
    const int64_t at_once = int64_t{1} << ceil_log2(std::min(shape.elements, 4));
    const int64_t patch_bytes =
        round_up(patch_side * patch_side, shape.group) * at_once * int64_t{sizeof(float)};
    if (shape.group < least_patch_group || !builder.claim_local_memory(patch_bytes)) {
        return std::nullopt;
    }
    SampleParameters parameters = add_sampling(builder, sampling);
    builder.define(PatchOptions{patch_side, shape.rows, at_once});
    DirectOptions for_tiles_that_do_not_fit;
    for_tiles_that_do_not_fit.elements = 8 / taps;
    for_tiles_that_do_not_fit.adjacent_taps = true;
    for_tiles_that_do_not_fit.group_is_tile = true;
    builder.define(for_tiles_that_do_not_fit);

    const int width = std::min(shape.width, shape.group);
    parameters.tile_width = divider(width);
    parameters.tile_height = divider(shape.group / width);
    parameters.rows_per_tile = shape.group / width * shape.rows;
    parameters.x_tiles = divider(divide_up(parameters.axes[0].length, width));
    parameters.y_tiles = divider(divide_up(parameters.axes[1].length, parameters.rows_per_tile));
    const int64_t block_items = int64_t{shape.group} * parameters.x_tiles.value *
                                parameters.y_tiles.value * sampling.destination.shape[0];
    const int64_t blocks = divide_up(channels, at_once);
    const int64_t own_blocks = even_portion(
        blocks, target.affordable_repeats(shape.repeats, item_weight * block_items * blocks));
    parameters.channels_per_group = static_cast<int>(own_blocks * at_once);
    parameters.channel_groups = divider(divide_up(blocks, own_blocks));
    return builder.finish(parameters, block_items * parameters.channel_groups.value,
                          sampling.destination.shape[0]);
}

}  // namespace clrs
