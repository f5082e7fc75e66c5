#include "ops/resize/convolve/convolve.hpp"

#include "ops/resize/convolve/tiles.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of convolve.cl.
struct ConvolveOptions {
    int64_t elements = 0;
    int64_t rows = 0;
    bool one_row = false;

    void print(Defines& defines) const {
        defines.add("ELEMENTS", elements);
        defines.add("ROWS", rows);
        defines.add("ONE_ROW", one_row);
    }
};

constexpr auto convolve_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(128).elements(4).rows(4).width(32).height(4).registers(
        96);

const BuiltInShapes convolve_shapes{
    {"", convolve_on_nvidia},
    {"", ShapeFrom{Provenance::guess}.group(128).elements(4).rows(4).width(16).height(4)},
};

constexpr int64_t bytes_per_tile_column = tile_rows * sizeof(float);

// The weight of each of a tile's source rows in each of its four outputs, in the order that the
// tile reads them.
std::vector<int32_t> tile_weights(const AxisTable& y, int32_t start, int rows_at_once) {
    const size_t last = last_row(y, start, tile_rows) - y.first[start];
    const bool upwards = start / tile_rows % 2 == 1;
    std::vector<int32_t> dense(round_up(static_cast<int64_t>(last) + 1, rows_at_once) * tile_rows);
    for (size_t i = start; i < static_cast<size_t>(std::min(start + tile_rows, y.length)); ++i) {
        const size_t skipped = y.first[i] - y.first[start];
        for (size_t k = 0; k < static_cast<size_t>(y.count[i]); ++k) {
            const size_t row = upwards ? last - (skipped + k) : skipped + k;
            dense[row * tile_rows + i % tile_rows] = weight_word(y, i * y.taps + k);
        }
    }
    return dense;
}

}  // namespace

std::optional<Launch> convolve_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> roles = assign_roles(pass, pass.source);
    const bool suits = roles && (pass.is_fixed_point() ? must_blend_y_first(pass, *roles)
                                                       : keeps_pass_order(pass, *roles, roles->y));
    std::optional<TileWindows> windows = suits ? find_windows(pass) : std::nullopt;
    if (!windows) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "resize/convolve/convolve");
    const LaunchShape shape =
        builder.choose_shape(std::to_string(element_size(pass.source)) + "-byte", convolve_shapes);
    const int64_t tile_columns = int64_t{shape.group} * shape.elements;
    // An enlarging tile is kept short too, so that there are enough of them.
    TileRoom room{channels_in_tile(pass, *windows, tile_columns), tile_columns, 4 * tile_columns};
    if (windows->x.taps * room.channels > tile_columns ||
        !builder.claim_local_memory(tile_columns * bytes_per_tile_column)) {
        return std::nullopt;
    }
    builder.define(ConvolveOptions{shape.elements, shape.rows, windows->y.length == 1});
    room.is_planar =
        room.channels == 1 && pass.source.packed_axis < 0 && pass.destination.packed_axis < 0;
    if (room.is_planar) {
        room.channels = planes_in_tile(pass, *windows, tile_columns);
    }
    ConvolveParameters parameters = add_columns(builder, pass, *windows, room);
    parameters.axes.x.weights = builder.add_table(weights_by_tap(windows->x));

    const AxisTable& y = windows->y;
    std::vector<int32_t> row_tiles;
    for (int32_t start = 0; start < y.length; start += tile_rows) {
        const int position = builder.add_table(tile_weights(y, start, shape.rows));
        row_tiles.insert(row_tiles.end(),
                         {y.first[start], last_row(y, start, tile_rows), position, 0});
    }
    return finish_tiles(builder, parameters, row_tiles, shape.group);
}

}  // namespace clrs
