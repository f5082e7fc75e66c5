#include "ops/resize/cpu/cpu_resize.hpp"

#include "ops/launch/frame_table.hpp"
#include "ops/resize/cpu/column_tiles.hpp"
#include "ops/resize/cpu/row_schedule.hpp"
#include "ops/resize/roles.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/frame.hpp"

#include <algorithm>
#include <utility>

namespace clrs {
namespace {

// Of kernels/resize/cpu.
struct CpuResizeOptions {
    XPass x_pass;
    int group_rows;
    bool stream;
    bool may_blend_on_load;
    int64_t luma_step, chroma_step;

    void print(Defines& defines) const {
        static constexpr std::array names{"X_CHANNELS", "X_COLUMNS", "X_ROWS"};
        defines.add("X_PASS", names.at(static_cast<size_t>(x_pass)));
        defines.add("GROUP_ROWS", group_rows);
        defines.add("STREAM", stream);
        defines.add("MAY_BLEND_ON_LOAD", may_blend_on_load);
        defines.add("LUMA_STEP", luma_step);
        defines.add("CHROMA_STEP", chroma_step);
    }
};

const BuiltInShapes cpu_resize_shapes{
    {"", ShapeFrom{Provenance::pocl_sweep}.rows(4).width(256)},
};

// One running float32 sum of more taps than this would lose too much.
constexpr int most_float_taps = 512;

// Tables grow with a row's length, and past this they cost more than they save.
constexpr int64_t most_tabled_taps = 1 << 22;

// With fewer, too many lanes would be idle.
constexpr int64_t fewest_channel_lanes = 8;

// A result this large would leave a core's share of the caches before its reader came.
constexpr uint64_t fewest_streamed_bytes = 8 << 20;

// OpenCV's taps may clamp onto one pixel, which along x is the same as adding their weights.
AxisTable with_taps_inside(AxisTable x, Pipeline pipeline) {
    for (size_t i = 0; is_opencv(pipeline) && i < x.first.size(); ++i) {
        if (x.first[i] < x.lowest || x.first[i] >= x.highest) {
            x.first[i] = std::clamp(x.first[i], x.lowest, x.highest);
            x.count[i] = 1;
            x.fixed_weights[2 * i] += std::exchange(x.fixed_weights[2 * i + 1], 0);
        }
    }
    return x;
}

// Whatever the tables hold, the options are those of the pipeline alone.
Pass without_tables(const Pass& pass) {
    const ResizeTables& tables = pass.tables;
    return {pass.source,
            pass.destination,
            pass.from,
            pass.to,
            {{}, tables.pipeline, tables.quantize, tables.pass_order},
            pass.finish};
}

// Along a row of a frame's plane; 0 for any other source.
int64_t sample_step(const clrs_tensor& source, int plane) {
    return is_yuv(source) ? source.planes[plane].pixel_stride / element_size(source) : 0;
}

// Rows are converted from left to right, with the shuffles that the usual formats need.
bool can_load_frame(const Pass& pass, const AxisRoles& roles) {
    const clrs_tensor& frame = pass.source;
    const int64_t chroma_step = sample_step(frame, 1);
    return frame.step_x[roles.x] == right && roles.y == 2 && !pass.blends(0) &&
           pass.destination.packed_axis < 0 && sample_step(frame, 0) <= 2 && chroma_step <= 4 &&
           chroma_step != 3 && chroma_step == sample_step(frame, 2);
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
    ResizeLayout(const Target& target, const Pass& pass, const AxisRoles& roles)
        : target_(target),
          pass_(pass),
          roles_(roles),
          x_(with_taps_inside(blend_of(roles.x),
                              pass.is_nearest() ? Pipeline::floating : pass.tables.pipeline)),
          rows_(must_blend_y_first(pass, roles)
                    ? blend_on_load(blend_of(roles.y))
                    : schedule_rows(blend_of(roles.y),
                                    !pass.rounds_passes() && pass.blends(roles.y))) {}

    [[nodiscard]] std::optional<Launch> launch() const {
        const int64_t channels = unbroken_channels(pass_.source, pass_.destination, roles_.channel);
        if (channels == 0 || (!pass_.keeps(roles_.channel) && is_packed())) {
            return std::nullopt;
        }
        const int64_t slice = roles_.interleaved && pass_.keeps(roles_.channel) ? channels : 1;
        const bool lanes_can_be_channels = slice == 1 || (steps_of(pass_.source).channel == 1 &&
                                                          steps_of(pass_.destination).channel == 1);
        if (!lanes_can_be_channels || slice < fewest_channel_lanes) {
            for (const XPass x_pass : {XPass::columns, XPass::rows}) {
                if (auto result = launch(x_pass, std::min<int64_t>(slice, vector_lanes))) {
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
    [[nodiscard]] AxisTable blend_of(int axis) const {
        return as_blend(pass_.axis(axis), pass_.is_fixed_point());
    }

    [[nodiscard]] bool is_packed() const {
        return pass_.source.packed_axis >= 0 || pass_.destination.packed_axis >= 0;
    }

    [[nodiscard]] bool streams() const {
        return stored_bytes(pass_.destination) >= fewest_streamed_bytes &&
               !pass_.finish.normalizes && !pass_.finish.fills;
    }

    [[nodiscard]] RowSteps steps_of(const clrs_tensor& tensor) const {
        if (is_yuv(tensor)) {
            return {1, INT32_MAX};  // each colour is loaded as a plane
        }
        return {element_step(tensor, roles_.x), element_step(tensor, roles_.channel)};
    }

    [[nodiscard]] RowAxis describe_axis(int index, int64_t part_length) const {
        const AxisTable& table = pass_.axis(index);
        RowAxis axis{};
        axis.source_step = step_along(pass_.source, index);
        axis.destination_step = step_along(pass_.destination, index);
        axis.parts = divider(divide_up(table.length, part_length));
        axis.length = table.length;
        axis.part_length = static_cast<int>(part_length);
        axis.inside_begin = table.inside_begin;
        axis.inside_end = table.inside_end;
        axis.fixed_bits = table.fixed_bits;
        axis.taps.taps = table.taps;
        return axis;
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
        const int64_t channels = pass_.destination.shape[roles_.channel];
        const bool has_blocks = x_pass != XPass::channels;
        if ((is_packed() &&
             slice != unbroken_channels(pass_.source, pass_.destination, roles_.channel)) ||
            (has_blocks && slice * x_.length * x_.taps > most_tabled_taps)) {
            return std::nullopt;
        }
        const Pass pipeline = without_tables(pass_);
        PassBuilder builder(target_, pipeline, "resize/cpu/cpu_resize");
        const LaunchShape shape =
            builder.choose_shape(words.at(static_cast<size_t>(x_pass)), cpu_resize_shapes);
        const int group_rows = x_pass == XPass::rows ? vector_lanes : has_blocks ? shape.rows : 1;
        const int64_t ring_rows = round_up(rows_.rows_held + group_rows - 1, group_rows);
        const int64_t wanted_row =
            std::max<int64_t>(int64_t{shape.width} * vector_lanes, 4 * slice) + vector_lanes;
        std::optional<Tiling> tiling =
            cut_tiles({x_, steps_of(pass_.source), steps_of(pass_.destination), slice,
                       slice == channels, line_capacity / group_rows,
                       std::min<int64_t>({ring_capacity / ring_rows, longest_ring_row, wanted_row}),
                       is_yuv(pass_.source)});
        if (!tiling) {
            return std::nullopt;
        }

        add_frame_table(builder, pass_.source);
        CpuResizeParameters p{};
        p.x = describe_axis(roles_.x, tiling->width);
        if (has_blocks) {
            const bool weighted = !pass_.is_nearest() || pass_.finish.normalizes ||
                                  !can_copy_bits(pass_.source, pass_.destination);
            auto blocks = make_blocks(x_, x_pass, slice, weighted, *tiling);
            if (!blocks) {
                return std::nullopt;
            }
            const int position = builder.add_table(std::move(*blocks));
            for (ColumnTile& tile : tiling->tiles) {
                tile.blocks += position;
            }
        } else {
            p.x.taps = add_taps(builder, x_);
        }
        std::vector<int32_t> tiles;
        for (const ColumnTile& tile : tiling->tiles) {
            tiles.insert(tiles.end(), {tile.first, tile.width, tile.blocks, tile.block_count});
        }
        p.tiles = builder.add_table(tiles);
        p.source = tiling->source;
        p.destination = tiling->destination;

        p.channel = describe_axis(roles_.channel, slice);
        p.channel.source_step = slice_step(pass_.source, roles_.channel, slice);
        p.channel.destination_step = slice_step(pass_.destination, roles_.channel, slice);
        p.channel.taps = add_taps(builder, pass_.axis(roles_.channel));
        p.z = describe_axis(roles_.z, 1);
        p.z.taps = add_taps(builder, blend_of(roles_.z));
        p.batch = describe_axis(roles_.batch, 1);
        p.batch.taps = add_taps(builder, pass_.axis(roles_.batch));
        const int64_t tile_count =
            int64_t{p.x.parts.value} * p.channel.parts.value * p.z.length * p.batch.length;

        p.y = describe_axis(roles_.y, band_height(tile_count, group_rows));
        p.y.taps = add_taps(builder, rows_.outputs);
        p.rows = add_taps(builder, rows_.loads);
        p.last_row = rows_.loads.length - 1;
        p.blends_on_load = static_cast<int>(rows_.blends_on_load || pass_.blends(roles_.z));
        p.ring_rows = static_cast<int>(ring_rows);
        p.constants = builder.add_channel_constants();
        p.constants_step = builder.channel_constants_step();
        builder.define(CpuResizeOptions{x_pass, group_rows, x_pass != XPass::rows && streams(),
                                        !pass_.is_fixed_point() || rows_.blends_on_load,
                                        sample_step(pass_.source, 0),
                                        sample_step(pass_.source, 1)});
        return builder.finish(p, tile_count * p.y.parts.value);
    }

    const Target& target_;
    const Pass& pass_;
    AxisRoles roles_;
    AxisTable x_;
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

}  // namespace

std::optional<Launch> cpu_resize_launch(const Target& target, const Pass& pass) {
    if (!target.cpu_kernels || pass.finish.compares() || !fits_vectors(pass.source) ||
        !fits_vectors(pass.destination)) {
        return std::nullopt;
    }
    for (const clrs_tensor* leading : {&pass.source, &pass.destination}) {
        const std::optional<AxisRoles> roles = assign_roles(pass, *leading);
        if (roles && suits_roles(pass, *roles) &&
            (!is_yuv(pass.source) || can_load_frame(pass, *roles))) {
            if (std::optional<Launch> launch = ResizeLayout(target, pass, *roles).launch()) {
                return launch;
            }
        }
    }
    return std::nullopt;
}

}  // namespace clrs
