#include "ops/resize/convolve/convolve.hpp"

#include "ops/resize/convolve/tiles.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <numeric>

namespace clrs {
namespace {

// Of convolve.cl.
struct ConvolveOptions {
    int64_t elements = 0;
    int64_t rows = 0;
    int64_t run = 1;
    bool spare_slots = false;
    bool one_row = false;

    void print(Defines& defines) const {
        defines.add("ELEMENTS", elements);
        defines.add("ROWS", rows);
        defines.add("RUN", run);
        defines.add("SPARE_SLOTS", spare_slots);
        defines.add("ONE_ROW", one_row);
    }
};

constexpr auto convolve_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(128).elements(4).rows(4).width(32).height(4).registers(
        96);

const BuiltInShapes convolve_shapes{
    {"4-byte runs", convolve_on_nvidia.elements(8)},
    {"4-byte", convolve_on_nvidia.registers(80)},
    {"", convolve_on_nvidia.group(64).elements(8).rows(2).registers(64).prefetch(32)},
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

// The longest, up to `most`, that starts and ends wherever the source's rows or pixels do.
int64_t run_length(const Pass& pass, const AxisRoles& roles, int64_t channels, int64_t most) {
    const clrs_tensor& source = pass.source;
    const int64_t bytes = element_size(source);
    const bool has_channels = channels > 1;
    if (is_image(source) ||
        (has_channels && !(is_adjacent(source, roles.channel) && pass.keeps(roles.channel)))) {
        return 1;
    }
    // Dense pixels make one line, which a run may cross.
    const int64_t pixel = !has_channels             ? 1
                          : source.packed_axis >= 0 ? source.lanes
                                                    : source.shape[roles.channel];
    const bool is_line = pixel == channels && source.strides[roles.x] == pixel * bytes;
    int64_t run = std::gcd(std::gcd(most, 16 / bytes),
                           is_line ? pixel * source.shape[roles.x] : std::gcd(pixel, channels));
    for (int axis = 0; axis < source.rank; ++axis) {
        const bool is_within = (is_line && axis == roles.x) ||
                               (has_channels && axis == roles.channel && source.packed_axis < 0);
        run = is_within ? run : std::gcd(run, source.strides[axis] / bytes);
    }
    return source.packed_axis >= 0 && !has_channels ? 1 : run;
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
    const bool has_runs =
        run_length(pass, windows->roles, adjacent_channels(pass, windows->roles), 2) > 1;
    const LaunchShape shape =
        builder.choose_shape(std::to_string(element_size(pass.source)) + "-byte", convolve_shapes,
                             has_runs ? " runs" : "");
    const int64_t tile_columns = int64_t{shape.group} * shape.elements;
    // An enlarging tile is kept short too, so that there are enough of them.
    TileRoom room{channels_in_tile(pass, *windows, tile_columns), tile_columns, 4 * tile_columns};
    const int64_t run = run_length(pass, windows->roles, room.channels, shape.elements);
    windows->x_alignment = static_cast<int32_t>(run / std::gcd(run, room.channels));
    if ((windows->x.taps + 2 * (windows->x_alignment - 1)) * room.channels > tile_columns ||
        !builder.claim_local_memory((tile_columns + tile_columns / 8) * bytes_per_tile_column)) {
        return std::nullopt;
    }
    const AxisTable& x = windows->x;
    const int64_t step = (x.highest - x.lowest + 1 + x.length / 2) / x.length;
    const bool spare_slots = run > 1 || (room.channels == 1 && step % 2 == 0);
    builder.define(
        ConvolveOptions{shape.elements, shape.rows, run, spare_slots, windows->y.length == 1});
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
