#include "ops/resize/convolve/tiles.hpp"

#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of tile.cl.
struct TileOptions {
    bool planar_tile;

    void print(Defines& defines) const { defines.add("PLANAR_TILE", planar_tile); }
};

// A tile reads every source pixel between its windows, which is waste if they lie far apart.
bool skips_most_pixels(const AxisTable& table) {
    return table.highest - table.lowest > int64_t{8} * table.taps * table.length;
}

// The most source columns that a tile reads.
int64_t widest_span(const TileWindows& windows, int64_t width) {
    const AxisTable& x = windows.x;
    int64_t widest = 0;
    for (int64_t start = 0; start < x.length; start += width) {
        const int64_t last = std::min<int64_t>(start + width, x.length) - 1;
        widest = std::max<int64_t>(widest, std::min(x.first[last] + x.taps, x.highest + 1) -
                                               (x.first[start] & -windows.x_alignment));
    }
    return round_up(widest, windows.x_alignment);
}

// The widest tiles, all about the same, that read no more than `source_columns` each.
int64_t tile_width(const TileWindows& windows, int64_t source_columns, int64_t widest) {
    const AxisTable& x = windows.x;
    int64_t tiles =
        std::max(widest_span(windows, x.length) / source_columns, divide_up(x.length, widest));
    while (widest_span(windows, divide_up(x.length, tiles)) > source_columns) {
        tiles += 1 + tiles / 32;
    }
    return divide_up(x.length, tiles);
}

}  // namespace

std::optional<TileWindows> find_windows(const Pass& pass) {
    const std::optional<AxisRoles> roles = assign_roles(pass, pass.source);
    if (!works_along_rows(pass) || !roles || pass.is_nearest() || pass.blends(roles->z) ||
        skips_most_pixels(pass.axis(roles->y)) ||
        std::max(pass.axis(roles->x).length, pass.axis(roles->y).length) > max_tabled_length) {
        return std::nullopt;
    }
    auto x = with_ordered_windows(as_blend(pass.axis(roles->x), pass.is_fixed_point()));
    auto y = with_ordered_windows(as_blend(pass.axis(roles->y), pass.is_fixed_point()));
    if (!x || !y) {
        return std::nullopt;
    }
    return TileWindows{*roles, std::move(*x), std::move(*y)};
}

int64_t adjacent_channels(const Pass& pass, const AxisRoles& roles) {
    const int64_t channels = stored_length(pass.destination, roles.channel);
    if (!roles.interleaved) {
        return 1;
    }
    return pass.source.packed_axis >= 0 ? std::min(pass.source.lanes, channels) : channels;
}

int64_t channels_in_tile(const Pass& pass, const TileWindows& windows, int64_t tile_columns) {
    const int64_t few = std::min(windows.x.length, 3);
    const int64_t room = std::max<int64_t>(tile_columns / (few * windows.x.taps), 4);
    const int64_t most = int64_t{1} << (ceil_log2(room + 1) - 1);
    return round_up(std::min(adjacent_channels(pass, windows.roles), most),
                    is_image(pass.destination) ? pass.destination.lanes : 1);
}

int64_t planes_in_tile(const Pass& pass, TileWindows& windows, int64_t tile_columns) {
    AxisRoles& roles = windows.roles;
    const auto length = [&](int axis) { return pass.destination.shape[axis]; };
    for (int* other : {&roles.z, &roles.batch}) {
        if (may_choose_channel(pass, roles) && length(*other) > length(roles.channel)) {
            std::swap(*other, roles.channel);
        }
    }
    const AxisTable& x = windows.x;
    const auto tiles = [&](int64_t planes) {
        const int64_t columns = tile_columns / planes;
        return divide_up(x.length, tile_width(windows, columns, 4 * columns)) *
               divide_up(length(roles.channel), planes);
    };
    int64_t best = std::clamp<int64_t>(tile_columns / widest_span(windows, x.length), 1,
                                       length(roles.channel));
    for (int64_t planes = 2;
         planes <= 4 && 8 * planes * (x.taps + windows.x_alignment) <= tile_columns; ++planes) {
        best = tiles(planes) < tiles(best) ? planes : best;
    }
    return best;
}

ConvolveParameters add_columns(PassBuilder& builder, const Pass& pass, const TileWindows& windows,
                               const TileRoom& room) {
    const AxisTable& x = windows.x;
    ConvolveParameters parameters{};
    parameters.axes = add_axes(builder, pass, windows.roles, room.channels);
    parameters.axes.x.first = builder.add_table(x.first);
    parameters.axes.x.count = builder.add_table(x.count);
    parameters.axes.x.taps = x.taps;
    parameters.tile_width = divider(tile_width(windows, room.source_columns / room.channels,
                                               room.output_columns / room.channels));
    parameters.x_tiles = divider(divide_up(x.length, parameters.tile_width.value));
    parameters.plane_pitch = divider(widest_span(windows, parameters.tile_width.value));
    parameters.x_alignment = windows.x_alignment;
    builder.define(TileOptions{room.is_planar});
    return parameters;
}

int32_t last_row(const AxisTable& y, int32_t start, int32_t height) {
    int32_t last = 0;
    for (int32_t i = start; i < std::min(start + height, y.length); ++i) {
        last = std::max(last, y.first[i] + y.count[i] - 1);
    }
    return last;
}

Launch finish_tiles(PassBuilder& builder, ConvolveParameters& parameters,
                    const std::vector<int32_t>& row_tiles, int group) {
    parameters.row_tiles = builder.add_table(row_tiles);
    parameters.y_tiles = divider(row_tiles.size() * sizeof(int32_t) / sizeof(RowTile));
    const int64_t tiles =
        plane_count(parameters.axes) * parameters.x_tiles.value * parameters.y_tiles.value;
    return builder.finish(parameters, tiles * group);
}

}  // namespace clrs
