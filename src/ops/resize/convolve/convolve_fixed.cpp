#include "ops/resize/convolve/convolve.hpp"
#include "ops/resize/convolve/quads.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of convolve_fixed.cl.
struct FixedOptions {
    int64_t elements = 0;
    int64_t rows = 0;
    int64_t items_per_column = 0;
    int64_t ring_rows = 0;
    int64_t x_entries = 0;
    int64_t script_entries = 0;
    bool dot_products = false;
    bool word_loads = false;

    void print(Defines& defines) const {
        defines.add("ELEMENTS", elements);
        defines.add("ROWS", rows);
        defines.add("ITEMS_PER_COLUMN", items_per_column);
        defines.add("RING_ROWS", ring_rows);
        defines.add("X_ENTRIES", x_entries);
        defines.add("SCRIPT_ENTRIES", script_entries);
        defines.add("DOT_PRODUCTS", dot_products);
        defines.add("WORD_LOADS", word_loads);
    }
};

constexpr auto fixed_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(128).elements(2).rows(8).width(32).height(28).registers(
        80);

const BuiltInShapes fixed_shapes{
    {"steep", fixed_on_nvidia.group(64).elements(4)},
    {"few-tiles", fixed_on_nvidia.elements(1).phases(2)},
    {"", fixed_on_nvidia},
    {"", ShapeFrom{Provenance::guess}.group(64).elements(2).rows(4).width(16).height(32)},
};

// The first is enough for cubic at 10:1, and leaves room for several groups on a multiprocessor.
constexpr int small_ring = 64;
constexpr int large_ring = 256;

// Past this a filter gets the large ring, which leaves room for only a small group.
constexpr int steep_taps = 40;

constexpr int64_t entry_bytes = quad_taps * sizeof(int32_t);

// What a work-group holds at once.
struct Group {
    int items, phases, outputs;
    int rows, ring_rows;
    int64_t columns, x_entries, script_entries;

    Group(const LaunchShape& shape, const AxisTable& y, bool steep)
        : items(shape.group),
          phases(items % shape.phases == 0 ? shape.phases : 1),
          outputs(items / phases),
          rows(phases * std::max<int>(1 << ceil_log2(shape.rows), quad_taps)),
          ring_rows(!steep && held_rows(y) <= small_ring ? small_ring : large_ring),
          columns(int64_t{items} * shape.elements),
          x_entries(std::max<int64_t>(int64_t{5} * outputs, columns)),
          script_entries(std::max(2 * outputs, large_ring / quad_taps + 2)) {}

    [[nodiscard]] int held_rows(const AxisTable& y) const { return y.taps * quad_taps + rows; }
    [[nodiscard]] int stacks() const { return rows / quad_taps; }
    [[nodiscard]] int64_t local_bytes() const {
        return (stacks() * columns + x_entries + script_entries) * entry_bytes +
               int64_t{ring_rows} * outputs;
    }
};

// One or two RGB pictures make too few tiles to fill a large GPU.
const char* fixed_kind(const Target& target, const Pass& pass, const TileWindows& windows) {
    if (windows.y.taps > steep_taps) {
        return "steep";
    }
    const uint64_t outputs = stored_bytes(pass.destination) / element_size(pass.destination);
    const bool few_tiles = outputs <= 4096 * target.device.compute_units;
    return few_tiles && adjacent_channels(pass, windows.roles) == 3 ? "few-tiles" : "";
}

// How many columns a tile can load as words; 0 unless its rows are adjacent pixels of 1 or 3 bytes.
int64_t word_columns(const Pass& pass, const TileWindows& windows, const Group& group) {
    const clrs_tensor& source = pass.source;
    const AxisRoles& roles = windows.roles;
    const int64_t channels = adjacent_channels(pass, roles);
    const bool rgb =
        channels == 3 && is_adjacent(source, roles.channel) && pass.keeps(roles.channel);
    if ((channels != 1 && !rgb) || is_image(source) || source.packed_axis >= 0 ||
        source.strides[roles.x] != channels || runs_backwards(source) ||
        group.items % group.stacks() != 0) {
        return 0;
    }
    const int64_t columns =
        std::min<int64_t>(group.items / group.stacks(), group.columns / columns_in_words) *
        columns_in_words;
    return int64_t{2} * windows.x.taps * channels <= columns ? columns : 0;
}

// Tall tiles share few rows, so they shrink only until each compute unit has a few hundred items.
int tile_height(const Target& target, int64_t single_row_items, int64_t most) {
    const auto enough = static_cast<int64_t>(448 * target.device.compute_units);
    return static_cast<int>(
        std::min(std::max<int64_t>(divide_up(single_row_items, enough), 4), most));
}

// As the kernel's Script has it.
std::vector<int32_t> tile_script(const AxisTable& y, int32_t start, int32_t height) {
    std::vector<int32_t> script;
    for (int32_t i = start; i < std::min(start + height, y.length); ++i) {
        const int32_t* weights = &y.fixed_weights[size_t{quad_taps} * y.taps * i];
        script.insert(script.end(), {y.first[i], y.first[i] + y.count[i], 0, 0});
        script.insert(script.end(), weights, weights + ptrdiff_t{quad_taps} * y.count[i]);
    }
    script.insert(script.end(), {0, INT32_MAX, 0, 0});
    return script;
}

std::vector<int32_t> add_scripts(PassBuilder& builder, const AxisTable& y, int32_t height) {
    std::vector<int32_t> row_tiles;
    for (int32_t start = 0; start < y.length; start += height) {
        const std::vector<int32_t> script = tile_script(y, start, height);
        row_tiles.insert(row_tiles.end(),
                         {y.first[start], last_row(y, start, height), builder.add_table(script),
                          static_cast<int32_t>(script.size() / quad_taps)});
    }
    return row_tiles;
}

}  // namespace

std::optional<Launch> convolve_fixed_launch(const Target& target, const Pass& pass) {
    if (pass.tables.pipeline != Pipeline::fixed_point || is_image(pass.destination)) {
        return std::nullopt;
    }
    std::optional<TileWindows> windows = find_windows(pass);
    if (!windows || !keeps_pass_order(pass, windows->roles, windows->roles.x)) {
        return std::nullopt;
    }
    PassBuilder builder(target, pass, "resize/convolve/convolve_fixed");
    const LaunchShape shape =
        builder.choose_shape(fixed_kind(target, pass, *windows), fixed_shapes);
    AxisTable& x = windows->x;
    AxisTable& y = windows->y;
    const bool steep = y.taps > steep_taps;
    const bool dot_products = builder.uses_ptx() && suits_dot_products(x) && suits_dot_products(y);
    count_in_quads(x, dot_products);
    count_in_quads(y, dot_products);

    Group group(shape, y, steep);
    const int64_t in_words = word_columns(pass, *windows, group);
    const int64_t channels = adjacent_channels(pass, windows->roles);
    TileRoom room{channels, in_words, 0};
    if (in_words == 0) {
        const int64_t most = channels_in_tile(pass, *windows, group.columns);
        // Single bytes are read through the cache, which on NVIDIA is what local memory leaves.
        group.x_entries = std::max<int64_t>(int64_t{3} * group.outputs, group.columns);
        room = {even_portion(channels, std::min<int64_t>(most, group.outputs)), group.columns, 0};
    }
    room.output_columns =
        std::min<int64_t>(group.outputs, group.x_entries / x.taps * room.channels);
    if (group.held_rows(y) > group.ring_rows || x.taps * room.channels > room.source_columns ||
        room.output_columns < room.channels || !builder.claim_local_memory(group.local_bytes())) {
        return std::nullopt;
    }
    FixedOptions options;
    options.elements = shape.elements;
    options.rows = group.rows;
    options.items_per_column = group.phases;
    options.ring_rows = group.ring_rows;
    options.x_entries = group.x_entries;
    options.script_entries = group.script_entries;
    options.dot_products = dot_products;
    options.word_loads = in_words > 0;
    builder.define(options);

    ConvolveParameters parameters = add_columns(builder, pass, *windows, room);
    parameters.axes.x.weights = builder.add_table(x.fixed_weights);
    parameters.source_bytes = to_step(static_cast<int64_t>(extent_of(pass.source).bytes));
    parameters.tile_height = tile_height(
        target, plane_count(parameters.axes) * parameters.x_tiles.value * group.items * y.length,
        std::min<int64_t>(shape.height, (group.script_entries - 1) / (y.taps + 1)));
    return finish_tiles(builder, parameters, add_scripts(builder, y, parameters.tile_height),
                        shape.group);
}

}  // namespace clrs
