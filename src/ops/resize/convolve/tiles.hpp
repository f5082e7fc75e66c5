// What the launches of convolve.cl and convolve_fixed.cl share.
#pragma once

#include "ops/resize/roles.hpp"

namespace clrs {

#include "resize/convolve/parameters.h"

// Both kernels read the source in its own order, and want every window to follow the one before.
struct TileWindows {
    AxisRoles roles;
    AxisTable x, y;
    int32_t x_alignment = 1;  // of the source pixels where a tile starts and ends
};

std::optional<TileWindows> find_windows(const Pass& pass);

// How many channels lie side by side in the source.
int64_t adjacent_channels(const Pass& pass, const AxisRoles& roles);

// Channels give way until a tile holds a few windows, so that little of it is read twice.
int64_t channels_in_tile(const Pass& pass, const TileWindows& windows, int64_t tile_columns);

// How many planes fill a tile best, side by side. Their axis becomes the channel, if any may be.
int64_t planes_in_tile(const Pass& pass, TileWindows& windows, int64_t tile_columns);

// What one row of a tile may hold.
struct TileRoom {
    int64_t channels, source_columns, output_columns;
    bool is_planar = false;
};

// All but x's weights, and the rows.
ConvolveParameters add_columns(PassBuilder& builder, const Pass& pass, const TileWindows& windows,
                               const TileRoom& room);

// The last tap of `height` outputs from `start` on.
int32_t last_row(const AxisTable& y, int32_t start, int32_t height);

Launch finish_tiles(PassBuilder& builder, ConvolveParameters& parameters,
                    const std::vector<int32_t>& row_tiles, int group);

}  // namespace clrs
