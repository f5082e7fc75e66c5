#include "ops/plain/resize.hpp"

#include "common/failure.hpp"
#include "ops/plain/axes.hpp"
#include "ops/plain/long_axis.hpp"
#include "ops/resize/entries.hpp"
#include "ops/resize/pass_builder.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Of kernels/plain/resize.cl.
struct ResizeOptions {
    bool picks_outer_axes;
    bool lane_by_lane;
    bool long_x;
    bool argmax;

    void print(Defines& defines) const {
        defines.add("PICKS_OUTER_AXES", picks_outer_axes);
        defines.add("LANE_BY_LANE", lane_by_lane);
        defines.add("LONG_X", long_x);
        defines.add("ARGMAX", argmax);
    }
};

// One for each form of entry.
constexpr std::array kernel_paths{"plain/upscale", "plain/interp", "plain/convolve"};

EntryForm form_for(const Pass& pass, const PlainAxes& axes) {
    if (!axes.blends) {
        return EntryForm::one_tap;
    }
    const bool two_taps =
        !pass.widens && std::all_of(pass.filters.begin(), pass.filters.end(), [](auto filter) {
            return filter <= CLRS_FILTER_LINEAR || filter == CLRS_FILTER_HAMMING ||
                   filter == CLRS_FILTER_LINEAR_EXACT;
        });
    return two_taps || is_opencv(pass.tables.pipeline) ? EntryForm::two_taps : EntryForm::window;
}

bool needs_table(const Pass& pass, int axis) {
    const AxisTable& table = pass.axis(axis);
    return !pass.keeps(axis) || table.inside_end - table.inside_begin < table.length;
}

// Without a `form`, the axis gets no table.
SourceAxis add_axis(LaunchBuilder& builder, const Pass& pass, int axis,
                    std::optional<EntryForm> form) {
    const AxisTable& table = pass.axis(axis);
    SourceAxis result{step_along(pass.source, axis), lane_bits(pass.source, axis), 0, 0,
                      table.fixed_bits};
    if (table.part) {
        result.table = builder.add_table(long_axis_entries(table));
    } else if (form) {
        result.pitch = entry_words(table, *form);
        result.table = builder.add_table(entries_of(table, pass.tables.pipeline, *form));
    }
    return result;
}

SourceAxis add_outer_axis(LaunchBuilder& builder, const Pass& pass, int axis) {
    return add_axis(builder, pass, axis,
                    needs_table(pass, axis) ? std::optional(EntryForm::one_tap) : std::nullopt);
}

int part_of(const OutputAxes& output, int axis) {
    const std::array axes{output.x, output.y, output.z, output.channel, output.batch};
    return static_cast<int>(std::find(axes.begin(), axes.end(), axis) - axes.begin());
}

// For each channel, the low words of its fill and of the next three; then any high words.
std::vector<int32_t> slice_fills(const PassBuilder& builder, const Pass& pass) {
    const std::vector<ChannelValues>& channels = pass.finish.channels;
    std::vector<int32_t> words;
    for (size_t first = 0; first < channels.size(); ++first) {
        for (int shift = 0; shift < 8 * element_size(pass.destination); shift += 32) {
            for (size_t k = first; k < first + 4; ++k) {
                const ChannelValues& channel = channels[std::min(k, channels.size() - 1)];
                words.push_back(static_cast<int32_t>(builder.fill_bits(channel) >> shift));
            }
        }
    }
    return words;
}

// llvmpipe silently ends a work-item's loops after 65,535 turns in all, and a tap may take several.
void check_loops(const Capabilities& device, int64_t taps) {
    constexpr int64_t limit = 4096;
    if (device.is_mesa && device.is_cpu && taps > limit) {
        fail(CLRS_OVER_LIMIT, "an output needs ", taps, " taps: the limit on llvmpipe is ", limit);
    }
}

// What only the sizes decide must not change the program.
PipelineOptions options_of_kind(const Pass& pass, const PlainAxes& axes) {
    PipelineOptions options(pass, axes.blends);
    options.fill = true;
    options.index_formula = options.use_round = false;
    return options;
}

}  // namespace

std::optional<Launch> plain_resize_launch(const Target& target, const Pass& pass,
                                          int64_t most_taps) {
    int64_t taps = 1;
    for (const int axis : pass.tables.pass_order) {
        taps *= pass.axis(axis).taps;
    }
    if (pass.tables.pass_order.size() > 1 && taps > most_taps) {
        return std::nullopt;
    }
    const PlainAxes axes = plain_axes(pass);
    check_loops(target.device, axes.lane_by_lane ? 4 * taps : taps);
    const OutputAxes& from = axes.source;
    const EntryForm form = form_for(pass, axes);
    const PipelineOptions pipeline = options_of_kind(pass, axes);
    PassBuilder builder(target, pass, kernel_paths.at(static_cast<size_t>(form)), pipeline);
    clrs_tensor written = pass.destination;
    if (pass.finish.compares()) {
        written.shape[pass.finish.compared_axis] = 1;
    }
    const char* turned = !pass.crosses(from.x, from.y)    ? ""
                         : element_size(pass.source) == 1 ? " turned-bytes"
                                                          : " turned";
    const OutputLayout layout =
        add_output(builder, storage_words(written) + turned, written, axes.output);
    builder.set_table_head(PlainResizeTables{});
    const bool channels_in_order = !needs_table(pass, from.channel);
    add_input(builder, pass.source, pass.destination, axes.lane_by_lane ? -1 : from.channel,
              channels_in_order);
    builder.define(
        ResizeOptions{axes.lane_by_lane || !channels_in_order || needs_table(pass, from.batch),
                      axes.lane_by_lane, pass.has_long_axis(), pass.finish.compares()});

    PlainResize parameters{};
    parameters.grid = layout.grid;
    parameters.x = add_axis(builder, pass, from.x, form);
    parameters.y = add_axis(builder, pass, from.y, form);
    // The order matters only where each pass rounds.
    const bool y_first = form == EntryForm::window && takes_y_first(pass) &&
                         (pipeline.values.fixed_point || pipeline.quantize == Quantize::each_pass);
    if (y_first) {
        std::swap(parameters.x, parameters.y);
    }
    parameters.channel = add_outer_axis(builder, pass, from.channel);
    parameters.batch = add_outer_axis(builder, pass, from.batch);
    parameters.constants = builder.add_channel_constants();
    parameters.constants_step = builder.channel_constants_step();
    parameters.fills = builder.add_table(slice_fills(builder, pass));

    const auto follows = [&](int axis) { return part_of(axes.output, axis); };
    const PlainResizeTables head{layout.depth,        add_axis(builder, pass, from.z, form),
                                 follows(from.x),     follows(from.y),
                                 follows(from.z),     follows(from.channel),
                                 follows(from.batch), follows(pass.finish.channel_axis),
                                 int{y_first},        pass.axis(from.channel).length};
    builder.set_table_head(head);
    return builder.finish_plain(parameters, layout.groups);
}

}  // namespace clrs
