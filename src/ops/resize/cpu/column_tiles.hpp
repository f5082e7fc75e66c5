// How cpu_resize.cl cuts rows into tiles, and blends them along x.
#pragma once

#include "ops/launch/vectors.hpp"
#include "ops/resize/pass_builder.hpp"

namespace clrs {

#include "resize/cpu/parameters.h"

// What the lanes of a vector are. See kernels/resize/cpu/blend_columns.cl.
enum class XPass { channels, columns, rows };

// One tensor's steps, in elements.
struct RowSteps {
    int64_t pixel, channel;
};

struct TileRequest {
    const AxisTable& x;  // a blend whose taps all lie in the source
    RowSteps source, destination;
    int64_t channels;  // in a slice
    bool only_slice;
    int64_t longest_line, longest_row;  // in values
    bool starts_even;                   // as the pixels that share their chroma do
};

struct Tiling {
    int64_t width = 0;
    std::vector<ColumnTile> tiles;
    RowLayout source{}, destination{};
};

// None if a tensor has nothing side by side, or if a single window is too long.
std::optional<Tiling> cut_tiles(const TileRequest& request);

// The Blocks of every tile, which are told where theirs are. None if `pass` cannot reach the taps.
std::optional<std::vector<int32_t>> make_blocks(const AxisTable& x, XPass pass, int64_t channels,
                                                bool weighted, Tiling& tiling);

}  // namespace clrs
