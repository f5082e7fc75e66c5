#include "ops/resize/cpu/cpu_resize.hpp"

#include "ops/launch/frame_table.hpp"
#include "ops/resize/cpu/row_schedule.hpp"
#include "ops/resize/cpu/rows_view.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/frame.hpp"

#include <algorithm>
#include <utility>

namespace clrs {
namespace {

// Of kernels/resize/cpu.
struct CpuResizeOptions {
    XPass x_pass = XPass::channels;
    int group_rows = 1;
    int splits = 1;
    bool paired_taps = false;
    bool stream = false;
    bool may_blend_on_load = false;
    bool byte_lines = false;
    int64_t turned_step = 0;
    int64_t luma_step = 0, chroma_step = 0;

    void print(Defines& defines) const {
        static constexpr std::array names{"X_CHANNELS", "X_COLUMNS", "X_ROWS"};
        defines.add("X_PASS", names.at(static_cast<size_t>(x_pass)));
        defines.add("GROUP_ROWS", group_rows);
        defines.add("SPLITS", splits);
        defines.add("PAIRED_TAPS", paired_taps);
        defines.add("STREAM", stream);
        defines.add("MAY_BLEND_ON_LOAD", may_blend_on_load);
        defines.add("BYTE_LINES", byte_lines);
        defines.add("TURNED_STEP", turned_step);
        defines.add("LUMA_STEP", luma_step);
        defines.add("CHROMA_STEP", chroma_step);
    }
};

const BuiltInShapes cpu_resize_shapes{
    {"turned", ShapeFrom{Provenance::pocl_sweep}.width(32)},
    {"", ShapeFrom{Provenance::pocl_sweep}.rows(4).width(256)},
};

// One running float32 sum of more taps than this would lose too much.
constexpr int most_float_taps = 512;

// Tables grow with a row's length, and past this they cost more than they save.
constexpr int64_t most_tabled_taps = 1 << 22;

constexpr PermuteReach value_reach{8, 8};
constexpr PermuteReach byte_reach{4, 16};

// Each split repeats the loads of every tap. With several taps, past this many
// transposing costs less.
constexpr int most_split_taps = 4;

// A result this large would leave a core's share of the caches before its reader came.
constexpr uint64_t fewest_streamed_bytes = 8 << 20;

// Whatever the tables hold, the options are those of the pipeline alone.
Pass without_tables(const Pass& pass, const RowsView& view) {
    const ResizeTables& tables = pass.tables;
    Finish finish = pass.finish;
    const int channel = view.roles.channel;
    finish.fills |= stored_length(view.destination, channel) > view.destination.shape[channel];
    return {view.source,
            view.destination,
            pass.from,
            pass.to,
            {{}, tables.pipeline, tables.quantize, tables.pass_order},
            std::move(finish)};
}

RowSchedule schedule_of(const Pass& pass, const RowsView& view) {
    if (view.turned_step != 0) {
        return load_every_row(view.y);
    }
    return must_blend_y_first(pass, view.roles)
               ? blend_on_load(view.y)
               : schedule_rows(view.y, !pass.rounds_passes() && pass.blends(view.roles.y));
}

TapTable add_taps(PassBuilder& builder, const AxisTable& table) {
    if (table.first.empty()) {
        return {-1, 0, 0, 1};
    }
    return {builder.add_table(table.first), builder.add_table(table.count),
            builder.add_table(weight_words(table)), table.taps};
}

class ResizeLayout {
public:
    ResizeLayout(const Target& target, const Pass& pass, RowsView view)
        : target_(target),
          pass_(pass),
          view_(std::move(view)),
          roles_(view_.roles),
          rows_(schedule_of(pass, view_)) {
        if (view_.turned_step != 0) {
            RowSchedule columns = load_needed_rows(view_.x);
            view_.x = std::move(columns.outputs);
            rows_.loads.first = std::move(columns.loads.first);
        }
    }

    [[nodiscard]] std::optional<Launch> launch() const {
        const int64_t slice = view_.slice;
        const int64_t in_blocks = std::min<int64_t>(slice, vector_lanes);
        if (view_.turned_step != 0) {
            return launch(XPass::rows, in_blocks);
        }
        const bool lanes_can_be_channels =
            (!view_.loads_whole_pixels || pass_.keeps(roles_.channel)) && !is_yuv(view_.source) &&
            (slice == 1 || (view_.source_steps(slice).channel == 1 &&
                            view_.destination_steps(slice).channel == 1));
        if (!lanes_can_be_channels || slice < fewest_channel_lanes) {
            for (const XPass x_pass : {XPass::columns, XPass::rows}) {
                if (auto result = launch(x_pass, in_blocks)) {
                    return result;
                }
            }
        }
        // Channels give way until a window fits.
        for (int64_t most = longest_ring_row / 4; lanes_can_be_channels && most >= vector_lanes;
             most /= 2) {
            if (auto result = launch(XPass::channels, std::min(slice, most))) {
                return result;
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] bool is_packed() const {
        return view_.source.packed_axis >= 0 || view_.destination.packed_axis >= 0;
    }

    [[nodiscard]] bool blends_on_load() const {
        return rows_.blends_on_load || pass_.blends(roles_.z);
    }

    // All but the splits.
    [[nodiscard]] CpuResizeOptions options_for(XPass x_pass, const LaunchShape& shape,
                                               const Finish& finish) const {
        const clrs_tensor& source = view_.source;
        const bool transposes = x_pass == XPass::rows && view_.turned_step == 0;
        CpuResizeOptions options;
        options.x_pass = x_pass;
        options.group_rows = x_pass == XPass::rows      ? vector_lanes
                             : x_pass == XPass::columns ? shape.rows
                                                        : 1;
        options.stream = x_pass != XPass::rows && !finish.normalizes && !finish.fills &&
                         stored_bytes(view_.destination) >= fewest_streamed_bytes;
        // A permute reaches twice as many bytes as values, and a transposition moves four times.
        options.byte_lines = element_size(source) == 1 && x_pass != XPass::channels &&
                             !(x_pass == XPass::rows && is_yuv(source)) &&
                             (!blends_on_load() || (pass_.is_fixed_point() && !transposes));
        options.may_blend_on_load =
            blends_on_load() ||
            (!pass_.is_fixed_point() && !options.byte_lines && view_.turned_step == 0);
        options.turned_step = view_.turned_step;
        options.luma_step = sample_step(source, 0);
        options.chroma_step = sample_step(source, 1);
        return options;
    }

    [[nodiscard]] RowAxis describe_axis(int index, int64_t part_length) const {
        const AxisTable& table = index == roles_.y ? view_.y : pass_.axis(index);
        RowAxis axis{};
        axis.source_step = step_along(view_.source, index);
        axis.destination_step = step_along(view_.destination, index);
        axis.parts = divider(divide_up(table.length, part_length));
        axis.length = table.length;
        axis.part_length = static_cast<int>(part_length);
        axis.inside_begin = table.inside_begin;
        axis.inside_end = table.inside_end;
        axis.fixed_bits = table.fixed_bits;
        axis.taps.taps = table.taps;
        return axis;
    }

    // Which of the loaded channels each of a slice is made from.
    [[nodiscard]] std::vector<int32_t> picks(int64_t slice) const {
        const AxisTable& table = pass_.axis(roles_.channel);
        std::vector<int32_t> picked(view_.destination_steps(slice).channels);
        for (int32_t c = 0; c < std::min(static_cast<int32_t>(picked.size()), table.length); ++c) {
            picked[c] = view_.loads_whole_pixels ? first_tap(table, c) : c;
        }
        return picked;
    }

    void add_channels(PassBuilder& builder, int64_t slice, CpuResizeParameters& p) const {
        const int channel = roles_.channel;
        p.channel = describe_axis(channel, slice);
        p.channel.source_step = slice_step(view_.source, channel, slice);
        p.channel.destination_step = slice_step(view_.destination, channel, slice);
        p.channel.taps =
            add_taps(builder, view_.loads_whole_pixels ? AxisTable{} : pass_.axis(channel));
        p.source_channels = pass_.keeps(channel) ? p.channel.length : INT32_MAX;
        p.destination_channels = static_cast<int>(stored_length(view_.destination, channel));
        p.loaded_channels = static_cast<int>(view_.source_steps(slice).channels);
        p.constants = builder.add_channel_constants();
        p.constants_step = builder.channel_constants_step();
        if (view_.turned_step == 1) {
            p.source.run_step = to_step(element_step(view_.source, channel));
        }
    }

    // False if a permute cannot reach the taps.
    [[nodiscard]] bool find_windows(Blocks& blocks, int64_t slice, const Tiling& tiling,
                                    CpuResizeOptions& options) const {
        const AxisTable& x = view_.x;
        const RowLayout& line = tiling.source;
        const RowSteps steps = view_.source_steps(slice);
        const bool is_frame = is_yuv(view_.source);
        std::vector<int32_t> last_starts;
        for (const ColumnTile& tile : tiling.tiles) {
            const int64_t bytes = (tile.width - 1) * line.pixel_pitch + steps.channels;
            last_starts.push_back(static_cast<int32_t>(bytes) - byte_reach.elements);
        }
        const auto is_short = [](int32_t weight) { return weight >= 0 && weight <= INT16_MAX; };
        options.paired_taps =
            pass_.is_fixed_point() && x.taps == 2 && !blends_on_load() &&
            std::all_of(x.fixed_weights.begin(), x.fixed_weights.end(), is_short) &&
            (is_frame || (line.runs == one_run && (slice == 1 || steps.only_slice) &&
                          *std::min_element(last_starts.begin(), last_starts.end()) >= 0));
        PermuteReach reach = options.byte_lines ? byte_reach : value_reach;
        reach.beyond = options.paired_taps ? line.pixel_pitch : 0;
        const bool picks_once = options.paired_taps || x.taps == 1;
        options.splits =
            splits_needed(blocks, reach, picks_once ? reach.lanes : most_split_taps / x.taps);
        if (!options.paired_taps || is_frame) {
            last_starts.assign(last_starts.size(), INT32_MAX);
        }
        if (options.splits != 0) {
            share_windows(blocks, reach.lanes / options.splits, last_starts);
        }
        return options.splits != 0;
    }

    [[nodiscard]] bool add_blocks(PassBuilder& builder, int64_t slice, Tiling& tiling,
                                  CpuResizeOptions& options) const {
        const bool weighted = !pass_.is_nearest() || pass_.finish.normalizes ||
                              !can_copy_bits(view_.source, view_.destination);
        const bool permutes = options.x_pass == XPass::columns;
        Blocks blocks = make_blocks(view_.x, picks(slice), weighted, permutes ? -1 : 0, tiling);
        if (permutes && !find_windows(blocks, slice, tiling, options)) {
            return false;
        }
        const int position = builder.add_table(std::move(blocks.words));
        for (ColumnTile& tile : tiling.tiles) {
            tile.blocks += position;
        }
        return true;
    }

    // Only these are loaded, where pixels fill whole vectors and many are skipped.
    [[nodiscard]] std::optional<RowSchedule> needed_pixels(int64_t slice) const {
        if (slice < vector_lanes) {
            return std::nullopt;
        }
        RowSchedule needed = load_needed_rows(view_.x);
        const bool repays = needed.loads.length < (view_.x.highest - view_.x.lowest) / 4 * 3;
        return repays ? std::optional{std::move(needed)} : std::nullopt;
    }

    // Each band loads the rows at its ends again, so there are no more than the threads need.
    [[nodiscard]] int64_t band_height(int64_t tiles, int group_rows) const {
        const auto threads = static_cast<int64_t>(target_.device.compute_units);
        const int64_t overlaps = rows_.loads.length / (group_rows + rows_.rows_held);
        const int64_t for_every_thread = std::min(divide_up(threads, tiles), overlaps / 2 + 1);
        const int64_t for_balance =
            std::min(divide_up(items_wanted(target_), tiles), overlaps / 32 + 1);
        const int64_t bands = std::max(for_every_thread, for_balance);
        return divide_up(rows_.outputs.length, bands > 1 ? round_up(bands, threads) : 1);
    }

    [[nodiscard]] std::optional<Launch> launch(XPass x_pass, int64_t slice) const {
        static constexpr std::array words{"channels", "columns", "rows"};
        const bool has_blocks = x_pass != XPass::channels;
        const std::optional<RowSchedule> listed = has_blocks ? std::nullopt : needed_pixels(slice);
        const AxisTable& x = listed ? listed->outputs : view_.x;
        if ((is_packed() && slice != view_.slice) ||
            (has_blocks && slice * x.length * x.taps > most_tabled_taps)) {
            return std::nullopt;
        }
        const Pass pipeline = without_tables(pass_, view_);
        PassBuilder builder(target_, pipeline, "resize/cpu/cpu_resize");
        const LaunchShape shape = builder.choose_shape(
            view_.turned_step != 0 ? "turned" : words.at(static_cast<size_t>(x_pass)),
            cpu_resize_shapes);
        CpuResizeOptions options = options_for(x_pass, shape, pipeline.finish);
        const int group_rows = options.group_rows;
        const int64_t ring_rows = round_up(rows_.rows_held + group_rows - 1, group_rows);
        const int64_t wanted_row =
            std::max<int64_t>(int64_t{shape.width} * vector_lanes, 4 * slice) + vector_lanes;
        RowSteps source_steps = view_.source_steps(slice);
        source_steps.pixels_apart = listed.has_value();
        std::optional<Tiling> tiling =
            cut_tiles({x, source_steps, view_.destination_steps(slice), line_capacity / group_rows,
                       std::min<int64_t>({ring_capacity / ring_rows, longest_ring_row, wanted_row}),
                       is_yuv(view_.source) && view_.turned_step == 0});
        if (!tiling) {
            return std::nullopt;
        }

        add_frame_table(builder, view_.source);
        CpuResizeParameters p{};
        p.listed_pixels = listed ? builder.add_table(listed->loads.first) : -1;
        p.x = describe_axis(roles_.x, tiling->width);
        if (!has_blocks) {
            p.x.taps = add_taps(builder, x);
        } else if (!add_blocks(builder, slice, *tiling, options)) {
            return std::nullopt;
        }
        std::vector<int32_t> tiles;
        for (const ColumnTile& tile : tiling->tiles) {
            tiles.insert(tiles.end(), {tile.first, tile.width, tile.blocks, tile.block_count});
        }
        p.tiles = builder.add_table(tiles);
        p.source = tiling->source;
        p.destination = tiling->destination;

        add_channels(builder, slice, p);
        p.z = describe_axis(roles_.z, 1);
        p.z.taps = add_taps(builder, as_blend(pass_.axis(roles_.z), pass_.is_fixed_point()));
        p.batch = describe_axis(roles_.batch, 1);
        p.batch.taps = add_taps(builder, pass_.axis(roles_.batch));
        const int64_t tile_count =
            int64_t{p.x.parts.value} * p.channel.parts.value * p.z.length * p.batch.length;

        p.y = describe_axis(roles_.y, band_height(tile_count, group_rows));
        p.y.taps = add_taps(builder, rows_.outputs);
        p.rows = add_taps(builder, rows_.loads);
        p.last_row = rows_.loads.length - 1;
        p.blends_on_load = static_cast<int>(blends_on_load());
        p.ring_rows = static_cast<int>(ring_rows);
        builder.define(options);
        return builder.finish(p, tile_count * p.y.parts.value);
    }

    const Target& target_;
    const Pass& pass_;
    RowsView view_;
    AxisRoles roles_;
    RowSchedule rows_;
};

bool suits_roles(const Pass& pass, const AxisRoles& roles) {
    for (const int axis : {roles.x, roles.y, roles.z}) {
        const AxisTable& table = pass.axis(axis);
        if (int64_t{table.length} * table.taps > most_tabled_taps ||
            (!pass.is_fixed_point() && table.taps > most_float_taps)) {
            return false;
        }
    }
    // Blending two axes at once multiplies their taps.
    return (keeps_pass_order(pass, roles, roles.x) || must_blend_y_first(pass, roles)) &&
           (pass.axis(roles.z).taps <= 4 || pass.axis(roles.y).taps <= 4);
}

// A frame is loaded as whole pixels, whatever the destination's layout.
std::optional<AxisRoles> roles_led_by(const Pass& pass, const clrs_tensor& leading) {
    const std::optional<AxisRoles> roles = assign_roles(pass, leading);
    if (!roles || !is_yuv(pass.source)) {
        return roles;
    }
    const int x = closest_of(leading, 2, 3);
    return AxisRoles{1, x, x == 2 ? 3 : 2, 4, 0, true};
}

}  // namespace

std::optional<Launch> cpu_resize_launch(const Target& target, const Pass& pass) {
    if (!target.cpu_kernels || pass.finish.compares() || !fits_vectors(pass.source) ||
        !fits_vectors(pass.destination)) {
        return std::nullopt;
    }
    for (const auto& [leading, turned] :
         {std::pair{&pass.destination, true}, {&pass.source, false}, {&pass.destination, false}}) {
        std::optional<AxisRoles> roles = roles_led_by(pass, *leading);
        if (!roles || !suits_roles(pass, *roles) || (turned && !pass.crosses(roles->x, roles->y))) {
            continue;
        }
        // A source of single pixels looks interleaved, but says nothing of where rows lie.
        if (leading == &pass.source && pass.source.shape[roles->x] == 1 && !is_yuv(pass.source)) {
            continue;
        }
        roles->interleaved |= turned && std::abs(element_step(pass.source, roles->channel)) == 1;
        if (std::optional<RowsView> view = view_rows(pass, *roles, turned)) {
            if (auto launch = ResizeLayout(target, pass, std::move(*view)).launch()) {
                return launch;
            }
        }
    }
    return std::nullopt;
}

}  // namespace clrs
