// Lays out convolve.cl and convolve_fixed.cl.
#include "ops/resize/roles.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int tile_rows = 4;  // the lanes of convolve.cl's float4
constexpr int64_t bytes_per_tile_column = tile_rows * sizeof(float);

// The rings of convolve_fixed.cl. The first is enough for cubic at 10:1, and leaves a GPU's
// multiprocessor full.
constexpr std::array<int, 2> ring_sizes{64, 256};
constexpr int rows_in_word = 4;

// A tile reads every source pixel between its windows, which is waste if they lie far apart.
bool skips_most_pixels(const AxisTable& table) {
    return table.highest - table.lowest > int64_t{8} * table.taps * table.length;
}

// Both kernels read the source in its own order, and want every window to follow the one before.
struct TileWindows {
    AxisRoles axes;
    AxisTable x, y;
};

std::optional<TileWindows> find_windows(const Pass& pass) {
    const std::optional<AxisRoles> axes = assign_roles(pass, pass.source);
    if (!axes || pass.is_nearest() || pass.blends(axes->z) || !keeps_pass_order(pass, *axes) ||
        skips_most_pixels(pass.axis(axes->y)) ||
        std::max(pass.axis(axes->x).length, pass.axis(axes->y).length) > max_tabled_length) {
        return std::nullopt;
    }
    auto x = with_ordered_windows(as_blend(pass.axis(axes->x), pass.is_fixed_point()));
    auto y = with_ordered_windows(as_blend(pass.axis(axes->y), pass.is_fixed_point()));
    if (!x || !y) {
        return std::nullopt;
    }
    return TileWindows{*axes, std::move(*x), std::move(*y)};
}

int64_t adjacent_channels(const Pass& pass, const AxisRoles& axes) {
    const int64_t channels = stored_length(pass.destination, axes.channel);
    if (!axes.interleaved) {
        return 1;
    }
    return pass.source.packed_axis >= 0 ? std::min(pass.source.lanes, channels) : channels;
}

// Channels give way until a tile holds a few windows, so that little of it is read twice.
int64_t channels_in_tile(const Pass& pass, const TileWindows& windows, int64_t tile_columns) {
    const int64_t room = std::max<int64_t>(tile_columns / (int64_t{3} * windows.x.taps), 4);
    const int64_t most = int64_t{1} << (ceil_log2(room + 1) - 1);
    return round_up(std::min(adjacent_channels(pass, windows.axes), most),
                    is_image(pass.destination) ? pass.destination.lanes : 1);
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

// All but the rows. A tile has at most `most_outputs` columns.
ConvolveParameters add_columns(PassBuilder& builder, const Pass& pass, const TileWindows& windows,
                               const LaunchShape& shape, int64_t inner, int64_t most_outputs) {
    builder.define("ELEMENTS", shape.elements);
    const AxisTable& x = windows.x;
    ConvolveParameters parameters{};
    parameters.roles = add_roles(builder, pass, windows.axes, inner);
    parameters.roles.x.first = builder.add_table(x.first);
    parameters.roles.x.count = builder.add_table(x.count);
    parameters.roles.x.weights = builder.add_table(weights_by_tap(x));
    parameters.tile_width = static_cast<int>(
        tile_width(x, int64_t{shape.group} * shape.elements / inner, most_outputs / inner));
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

// The weight of each of a tile's source rows in each of its four outputs, in the order that the
// tile reads them.
std::vector<int32_t> tile_weights(const AxisTable& y, const std::vector<int32_t>& weights,
                                  int32_t start, int rows_at_once) {
    const size_t last = last_row(y, start, tile_rows) - y.first[start];
    const bool upwards = start / tile_rows % 2 == 1;
    std::vector<int32_t> dense(round_up(static_cast<int64_t>(last) + 1, rows_at_once) * tile_rows);
    for (size_t i = start; i < static_cast<size_t>(std::min(start + tile_rows, y.length)); ++i) {
        const size_t skipped = y.first[i] - y.first[start];
        for (size_t k = 0; k < static_cast<size_t>(y.count[i]); ++k) {
            const size_t row = upwards ? last - (skipped + k) : skipped + k;
            dense[row * tile_rows + i % tile_rows] = weights[i * y.taps + k];
        }
    }
    return dense;
}

Launch finish_tiles(PassBuilder& builder, ConvolveParameters& parameters,
                    const std::vector<int32_t>& row_tiles, int group) {
    parameters.row_tiles = builder.add_table(row_tiles);
    parameters.y_tiles = divider(row_tiles.size() * sizeof(int32_t) / sizeof(RowTile));
    const int64_t tiles =
        plane_count(parameters.roles) * parameters.x_tiles.value * parameters.y_tiles.value;
    return builder.finish_pass(parameters, tiles * group);
}

}  // namespace

std::optional<Launch> convolve_launch(const Target& target, const Pass& pass) {
    const std::optional<TileWindows> windows =
        pass.is_fixed_point() ? std::nullopt : find_windows(pass);
    if (!windows) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "convolve");
    const LaunchShape shape =
        builder.choose_shape(std::to_string(element_size(pass.source)) + "-byte");
    const int64_t tile_columns = int64_t{shape.group} * shape.elements;
    const int64_t inner = channels_in_tile(pass, *windows, tile_columns);
    if (windows->x.taps * inner > tile_columns ||
        !fits_local_memory(target, tile_columns * bytes_per_tile_column)) {
        return std::nullopt;
    }
    builder.define("ROWS", shape.rows);
    builder.define_if(inner > 1, "INTERLEAVED");
    // An enlarging tile is kept short too, so that there are enough of them.
    ConvolveParameters parameters =
        add_columns(builder, pass, *windows, shape, inner, 4 * tile_columns);

    const AxisTable& y = windows->y;
    const std::vector<int32_t> weights = weight_words(y);
    std::vector<int32_t> row_tiles;
    for (int32_t start = 0; start < y.length; start += tile_rows) {
        const int position = builder.add_table(tile_weights(y, weights, start, shape.rows));
        row_tiles.insert(row_tiles.end(),
                         {y.first[start], last_row(y, start, tile_rows), position, 0});
    }
    return finish_tiles(builder, parameters, row_tiles, shape.group);
}

std::optional<Launch> convolve_fixed_launch(const Target& target, const Pass& pass) {
    if (pass.tables.pipeline != Pipeline::fixed_point || is_image(pass.destination)) {
        return std::nullopt;
    }
    const std::optional<TileWindows> windows = find_windows(pass);
    if (!windows) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "convolve_fixed");
    const LaunchShape shape = builder.choose_shape("");
    const int64_t tile_columns = int64_t{shape.group} * shape.elements;
    const int64_t inner =
        std::min<int64_t>(channels_in_tile(pass, *windows, tile_columns), shape.group);
    const int rows = std::max(1 << ceil_log2(shape.rows), rows_in_word);
    const AxisTable y = with_aligned_windows(windows->y, rows_in_word);
    const int ring_rows = y.taps + rows <= ring_sizes[0] ? ring_sizes[0] : ring_sizes[1];
    if (y.taps + rows > ring_rows || windows->x.taps * inner > tile_columns ||
        !fits_local_memory(target, tile_columns * rows + int64_t{ring_rows} * shape.group)) {
        return std::nullopt;
    }
    builder.define("ROWS", rows);
    builder.define("RING_ROWS", ring_rows);
    // The large ring is rare, so one program serves it for any channels.
    builder.define_if(inner > 1 || ring_rows > ring_sizes[0], "INTERLEAVED");
    ConvolveParameters parameters = add_columns(builder, pass, *windows, shape, inner, shape.group);

    Roles& roles = parameters.roles;
    roles.y.taps = y.taps;
    roles.y.first = builder.add_table(y.first);
    roles.y.count = builder.add_table(y.count);
    roles.y.weights = builder.add_table(y.fixed_weights);
    const int64_t columns = plane_count(roles) * parameters.x_tiles.value * shape.group;
    // Under four rows, the rows that tiles share would cost more than idle units do.
    parameters.tile_height =
        std::max(target.affordable_repeats(shape.height, columns * y.length), 4);
    std::vector<int32_t> row_tiles;
    for (int32_t start = 0; start < y.length; start += parameters.tile_height) {
        row_tiles.insert(row_tiles.end(),
                         {y.first[start], last_row(y, start, parameters.tile_height), 0, 0});
    }
    return finish_tiles(builder, parameters, row_tiles, shape.group);
}

}  // namespace clrs
