#include "ops/plain/resize.hpp"

#include "common/failure.hpp"
#include "ops/plain/axes.hpp"
#include "ops/plain/long_axis.hpp"
#include "ops/resize/pass_builder.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <cstring>

namespace clrs {
namespace {

// Of kernels/plain/resize.cl.
struct ResizeOptions {
    bool picks_outer_axes;
    bool lane_by_lane;
    bool long_x;

    void print(Defines& defines) const {
        defines.add("PICKS_OUTER_AXES", picks_outer_axes);
        defines.add("LANE_BY_LANE", lane_by_lane);
        defines.add("LONG_X", long_x);
    }
};

enum class Kernel { upscale, interp, convolve };
constexpr std::array kernel_paths{"plain/upscale", "plain/interp", "plain/convolve"};

Kernel kernel_for(const Pass& pass, const PlainAxes& axes) {
    if (!axes.blends) {
        return Kernel::upscale;
    }
    const bool two_taps =
        !pass.widens && std::all_of(pass.filters.begin(), pass.filters.end(), [](auto filter) {
            return filter <= CLRS_FILTER_LINEAR || filter == CLRS_FILTER_HAMMING ||
                   filter == CLRS_FILTER_LINEAR_EXACT;
        });
    return two_taps || is_opencv(pass.tables.pipeline) ? Kernel::interp : Kernel::convolve;
}

int32_t word_of(float weight) {
    int32_t word = 0;
    std::memcpy(&word, &weight, sizeof word);
    return word;
}

// The entries of one axis, in the form that each kernel's file describes.
class Entries {
public:
    Entries(const AxisTable& table, Pipeline pipeline) : table_(table), pipeline_(pipeline) {}

    [[nodiscard]] int pitch(Kernel kernel) const {
        return kernel == Kernel::upscale ? 1 : kernel == Kernel::interp ? 4 : 2 + table_.taps;
    }

    [[nodiscard]] std::vector<int32_t> all(Kernel kernel) const {
        std::vector<int32_t> entries(static_cast<size_t>(pitch(kernel)) * table_.length);
        int32_t* words = entries.data();
        for (int32_t i = 0; i < table_.length; ++i, words += pitch(kernel)) {
            if (i < table_.inside_begin || i >= table_.inside_end) {
                words[0] = -1;
            } else if (kernel == Kernel::interp) {
                write_two_taps(i, words);
            } else {
                words[0] = first_tap(table_, i);
                if (kernel == Kernel::convolve) {
                    write_window(i, words);
                }
            }
        }
        return entries;
    }

private:
    [[nodiscard]] bool blends() const { return table_.kind == AxisTable::Kind::blend; }
    [[nodiscard]] int count(int32_t i) const { return blends() ? table_.count[i] : 1; }

    // A whole pixel's weight, or one of `parts` equal parts of it.
    [[nodiscard]] int32_t whole(int parts = 1) const {
        if (pipeline_ == Pipeline::floating) {
            return word_of(1.0F / static_cast<float>(parts));
        }
        const int bits = pipeline_ == Pipeline::opencv_linear  ? 11
                         : pipeline_ == Pipeline::opencv_exact ? 8
                                                               : table_.fixed_bits;
        return (1 << bits) / parts;
    }

    [[nodiscard]] int32_t weight(int32_t i, int k) const {
        const size_t at = static_cast<size_t>(i) * table_.taps + k;
        if (!blends()) {
            return whole();
        }
        return table_.weights.empty() ? table_.fixed_weights[at] : word_of(table_.weights[at]);
    }

    void write_window(int32_t i, int32_t* words) const {
        words[1] = count(i);
        for (int k = 0; k < count(i); ++k) {
            words[2 + k] = weight(i, k);
        }
    }

    // A lone tap is read twice. In float each has half of the weight, as 0 times infinity is NaN.
    void write_two_taps(int32_t i, int32_t* words) const {
        const int32_t first = first_tap(table_, i);
        const bool halves = count(i) == 1 && pipeline_ == Pipeline::floating;
        words[0] = std::clamp(first, table_.lowest, table_.highest);
        words[1] = std::clamp(first + count(i) - 1, table_.lowest, table_.highest);
        words[2] = halves ? whole(2) : weight(i, 0);
        words[3] = halves ? whole(2) : count(i) == 1 ? 0 : weight(i, 1);
    }

    const AxisTable& table_;
    Pipeline pipeline_;
};

bool needs_table(const Pass& pass, int axis) {
    const AxisTable& table = pass.axis(axis);
    return !pass.keeps(axis) || table.inside_end - table.inside_begin < table.length;
}

// Without a `kernel`, the axis gets no table.
SourceAxis add_axis(LaunchBuilder& builder, const Pass& pass, int axis,
                    std::optional<Kernel> kernel) {
    const AxisTable& table = pass.axis(axis);
    SourceAxis result{step_along(pass.source, axis), lane_bits(pass.source, axis), 0, 0,
                      table.fixed_bits};
    if (table.part) {
        result.table = builder.add_table(long_axis_entries(table));
    } else if (kernel) {
        const Entries entries(table, pass.tables.pipeline);
        result.pitch = entries.pitch(*kernel);
        result.table = builder.add_table(entries.all(*kernel));
    }
    return result;
}

SourceAxis add_outer_axis(LaunchBuilder& builder, const Pass& pass, int axis) {
    return add_axis(builder, pass, axis,
                    needs_table(pass, axis) ? std::optional(Kernel::upscale) : std::nullopt);
}

int part_of(const OutputAxes& output, int axis) {
    const std::array axes{output.x, output.y, output.z, output.channel, output.batch};
    return static_cast<int>(std::find(axes.begin(), axes.end(), axis) - axes.begin());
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
    const Kernel kernel = kernel_for(pass, axes);
    PassBuilder builder(target, pass, kernel_paths.at(static_cast<size_t>(kernel)),
                        options_of_kind(pass, axes));
    const OutputLayout layout =
        add_output(builder, storage_words(pass.destination), pass.destination, axes.output);
    const bool channels_in_order = !needs_table(pass, from.channel);
    add_input(builder, pass.source, pass.destination, axes.lane_by_lane ? -1 : from.channel,
              channels_in_order);
    builder.define(
        ResizeOptions{axes.lane_by_lane || !channels_in_order || needs_table(pass, from.batch),
                      axes.lane_by_lane, pass.has_long_axis()});

    builder.set_table_head(PlainResizeTables{});
    PlainResize parameters{};
    parameters.grid = layout.grid;
    parameters.x = add_axis(builder, pass, from.x, kernel);
    parameters.y = add_axis(builder, pass, from.y, kernel);
    parameters.channel = add_outer_axis(builder, pass, from.channel);
    parameters.batch = add_outer_axis(builder, pass, from.batch);
    parameters.constants = builder.add_channel_constants();
    parameters.constants_step = builder.channel_constants_step();

    const auto follows = [&](int axis) { return part_of(axes.output, axis); };
    const PlainResizeTables head{layout.depth,
                                 add_axis(builder, pass, from.z, kernel),
                                 follows(from.x),
                                 follows(from.y),
                                 follows(from.z),
                                 follows(from.channel),
                                 follows(from.batch),
                                 follows(pass.finish.channel_axis),
                                 int{takes_y_first(pass)}};
    builder.set_table_head(head);
    return builder.finish_plain(parameters, layout.groups);
}

}  // namespace clrs
