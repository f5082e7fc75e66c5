// Lays out convolve.cl and convolve_fixed.cl.
#include "ops/resize/roles.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int tile_rows = 4;  // the lanes of convolve.cl's float4
constexpr int64_t bytes_per_tile_column = tile_rows * sizeof(float);

// Enough for 8-bit Lanczos at 9:1, in the 8 KB that leave a GPU's multiprocessor full.
constexpr int ring_rows = 64;

// Both kernels read the source in its own order, and want every window to follow the one before.
std::optional<AxisRoles> convolve_roles(const Pass& pass) {
    const std::optional<AxisRoles> axes = assign_roles(pass, pass.source);
    if (!axes || pass.is_nearest() || pass.blends(axes->z) || !keeps_pass_order(pass, *axes)) {
        return std::nullopt;
    }
    for (const int axis : {axes->x, axes->y}) {
        if (pass.axis(axis).length > max_tabled_length || !never_steps_back(pass.axis(axis))) {
            return std::nullopt;
        }
    }
    return axes;
}

int64_t adjacent_channels(const Pass& pass, const AxisRoles& axes) {
    const int64_t channels = stored_length(pass.destination, axes.channel);
    if (!axes.interleaved) {
        return 1;
    }
    return pass.source.packed_axis >= 0 ? std::min(pass.source.lanes, channels) : channels;
}

void add_columns(PassBuilder& builder, const AxisTable& x, Axis& axis) {
    axis.first = builder.add_table(x.first);
    axis.count = builder.add_table(x.count);
    axis.weights = builder.add_table(weights_by_tap(x));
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
int64_t tile_width(const AxisTable& x, int64_t source_columns) {
    const int64_t read = x.first.back() + x.taps - x.first.front();
    // An enlarging tile is kept short too, so that there are enough of them.
    int64_t tiles = std::max(read / source_columns, divide_up(x.length, 4 * source_columns));
    while (!tiles_fit(x, divide_up(x.length, tiles), source_columns)) {
        tiles += 1 + tiles / 32;
    }
    return divide_up(x.length, tiles);
}

// For each tile, its source rows and their weights in each of its four outputs.
int add_row_tiles(PassBuilder& builder, const AxisTable& y) {
    const std::vector<int32_t> weights = weight_words(y);
    std::vector<int32_t> tiles;
    for (int32_t start = 0; start < y.length; start += tile_rows) {
        std::vector<int32_t> dense;
        for (size_t i = start; i < static_cast<size_t>(std::min(start + tile_rows, y.length));
             ++i) {
            const size_t skipped = y.first[i] - y.first[start];
            dense.resize(std::max(dense.size(), (skipped + y.count[i]) * tile_rows));
            for (size_t k = 0; k < static_cast<size_t>(y.count[i]); ++k) {
                dense[(skipped + k) * tile_rows + i % tile_rows] = weights[i * y.taps + k];
            }
        }
        const auto rows = static_cast<int32_t>(dense.size() / tile_rows);
        tiles.insert(tiles.end(), {y.first[start], rows, builder.add_table(dense), 0});
    }
    return builder.add_table(tiles);
}

// A tile reads every source pixel between its windows, which is waste if they lie far apart.
bool skips_most_pixels(const AxisTable& table) {
    return table.highest - table.lowest > int64_t{8} * table.taps * table.length;
}

}  // namespace

std::optional<Launch> convolve_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> axes = convolve_roles(pass);
    if (!axes || pass.is_fixed_point() || skips_most_pixels(pass.axis(axes->y))) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "convolve");
    const LaunchShape shape =
        builder.choose_shape(std::to_string(element_size(pass.source)) + "-byte");
    const int64_t tile_columns = int64_t{shape.group} * shape.elements;
    const AxisTable x = as_blend(pass.axis(axes->x), false);

    // Channels give way until a tile holds a few windows, so that little of it is read twice.
    const int64_t cell = is_image(pass.destination) ? pass.destination.lanes : 1;
    const int64_t channels = adjacent_channels(pass, *axes);
    const int64_t most_channels = std::max<int64_t>(tile_columns / (int64_t{3} * x.taps), 4);
    const int64_t inner =
        round_up(std::min(channels, int64_t{1} << (ceil_log2(most_channels + 1) - 1)), cell);
    if (x.taps * inner > tile_columns ||
        tile_columns * bytes_per_tile_column >
            static_cast<int64_t>(target.device.local_memory_bytes)) {
        return std::nullopt;
    }
    builder.define("ELEMENTS", shape.elements);
    builder.define_if(inner > 1, "INTERLEAVED");

    ConvolveParameters parameters{};
    parameters.roles = add_roles(builder, pass, *axes, inner);
    add_columns(builder, x, parameters.roles.x);
    parameters.row_tiles = add_row_tiles(builder, as_blend(pass.axis(axes->y), false));
    parameters.tile_width = static_cast<int>(tile_width(x, tile_columns / inner));
    parameters.x_tiles = divider(divide_up(x.length, parameters.tile_width));
    parameters.y_tiles = divider(divide_up(pass.axis(axes->y).length, tile_rows));
    const int64_t tiles =
        plane_count(parameters.roles) * parameters.x_tiles.value * parameters.y_tiles.value;
    return builder.finish_pass(parameters, tiles * shape.group);
}

std::optional<Launch> convolve_fixed_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> axes = convolve_roles(pass);
    if (!axes || pass.tables.pipeline != Pipeline::fixed_point || is_image(pass.destination)) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "convolve_fixed");
    const LaunchShape shape = builder.choose_shape("");
    const AxisTable y = as_blend(pass.axis(axes->y), true);
    if (y.taps + shape.rows - 1 > ring_rows ||
        static_cast<uint64_t>(ring_rows) * shape.group > target.device.local_memory_bytes) {
        return std::nullopt;
    }
    builder.define("ROWS", shape.rows);
    builder.define("RING_ROWS", ring_rows);

    ConvolveParameters parameters{};
    Roles& roles = parameters.roles =
        add_roles(builder, pass, *axes, adjacent_channels(pass, *axes));
    add_columns(builder, as_blend(pass.axis(axes->x), true), roles.x);
    roles.y.first = builder.add_table(y.first);
    roles.y.count = builder.add_table(y.count);
    roles.y.weights = builder.add_table(y.fixed_weights);
    const int64_t columns = plane_count(roles) * roles.inner.value * roles.x.length.value;
    // Under four rows, the rows that tiles share would cost more than idle units do.
    parameters.tile_height =
        std::max(target.affordable_repeats(shape.height, columns * y.length), 4);
    parameters.y_tiles = divider(divide_up(y.length, parameters.tile_height));
    return builder.finish_pass(parameters, columns * parameters.y_tiles.value);
}

}  // namespace clrs
