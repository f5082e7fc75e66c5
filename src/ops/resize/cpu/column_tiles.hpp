// How cpu_resize.cl cuts rows into tiles, and blends them along x.
#pragma once

#include "ops/launch/vectors.hpp"
#include "ops/resize/pass_builder.hpp"

namespace clrs {

#include "resize/cpu/parameters.h"

// What the lanes of a vector are. See kernels/resize/cpu/blend_columns.cl.
enum class XPass { channels, columns, rows };

// A slice of one tensor's row. Steps are in elements.
struct RowSteps {
    int64_t pixel, channel;
    int64_t channels;
    bool only_slice;
    bool pixels_apart = false;  // each is loaded by itself, even if they are adjacent
};

struct TileRequest {
    const AxisTable& x;  // a blend whose taps all lie in the source
    RowSteps source, destination;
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

struct Blocks {
    std::vector<int32_t> words;
    size_t words_each;
};

// The Blocks of every tile, which are told where theirs are. Channel c of a slice is made from
// channel picks[c]. Spare lanes have the place `spare`.
Blocks make_blocks(const AxisTable& x, const std::vector<int32_t>& picks, bool weighted,
                   int32_t spare, Tiling& tiling);

// So many lanes of a permute draw on one window of so many elements.
struct PermuteReach {
    int lanes, elements;
    int beyond = 0;  // of a lane's place, its window must hold this many more
};

// Among how many windows the lanes of a permute must be split; 0 if `most` will not do. Spare
// lanes have the place -1.
int splits_needed(const Blocks& blocks, PermuteReach reach, int most);

// Makes places relative to their windows, which start no later than `last_starts` has for the tile.
void share_windows(Blocks& blocks, int lanes, const std::vector<int32_t>& last_starts);

}  // namespace clrs
