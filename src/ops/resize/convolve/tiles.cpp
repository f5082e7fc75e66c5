#include "ops/resize/convolve/tiles.hpp"

#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// A tile reads every source pixel between its windows, which is waste if they lie far apart.
bool skips_most_pixels(const AxisTable& table) {
    return table.highest - table.lowest > int64_t{8} * table.taps * table.length;
}

bool tiles_fit(const AxisTable& x, int64_t width, int64_t source_columns) {
    for (int64_t start = 0; start < x.length; start += width) {
        const int64_t last = std::min<int64_t>(start + width, x.length) - 1;
        if (x.first[last] + x.taps - x.first[start] > source_columns) {
            return false;
        }
    }
    return true;
}

// The widest tiles, all about the same, that read no more than `source_columns` each.
int64_t tile_width(const AxisTable& x, int64_t source_columns, int64_t widest) {
    const int64_t read = x.first.back() + x.taps - x.first.front();
    int64_t tiles = std::max(read / source_columns, divide_up(x.length, widest));
    while (!tiles_fit(x, divide_up(x.length, tiles), source_columns)) {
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
    const int64_t room = std::max<int64_t>(tile_columns / (int64_t{3} * windows.x.taps), 4);
    const int64_t most = int64_t{1} << (ceil_log2(room + 1) - 1);
    return round_up(std::min(adjacent_channels(pass, windows.roles), most),
                    is_image(pass.destination) ? pass.destination.lanes : 1);
}

ConvolveParameters add_columns(PassBuilder& builder, const Pass& pass, const TileWindows& windows,
                               const TileRoom& room) {
    const AxisTable& x = windows.x;
    ConvolveParameters parameters{};
    parameters.axes = add_axes(builder, pass, windows.roles, room.channels);
    parameters.axes.x.first = builder.add_table(x.first);
    parameters.axes.x.count = builder.add_table(x.count);
    parameters.axes.x.taps = x.taps;
    parameters.tile_width = static_cast<int>(
        tile_width(x, room.source_columns / room.channels, room.output_columns / room.channels));
    parameters.x_tiles = divider(divide_up(x.length, parameters.tile_width));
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
