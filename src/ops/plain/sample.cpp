#include "ops/plain/sample.hpp"

#include "common/failure.hpp"
#include "ops/plain/output.hpp"
#include "ops/sample/sampling_builder.hpp"
#include "sampling/grid_rules.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <cstring>

namespace clrs {

#include "plain/sample_parameters.h"

namespace {

// Of kernels/plain/point.cl.
struct PointOptions {
    const CoordinateSource& from;

    void print(Defines& defines) const {
        defines.add("PACKED_BATCH", from.batch.lane_bits);
        defines.add("PACKED_COMPONENT", from.component.lane_bits);
        defines.add("PACKED_X", from.along[0].lane_bits);
        defines.add("PACKED_Y", from.along[1].lane_bits);
        defines.add("PACKED_Z", from.along[2].lane_bits);
    }
};

bool is_llvmpipe(const Capabilities& device) {
    return device.is_mesa && device.is_cpu;
}

// Of kernels/plain/sampled_slice.cl.
struct SliceOptions {
    const Target& target;
    const Sampling& sampling;

    void print(Defines& defines) const { defines.add("FEW_REGISTERS", has_few_registers()); }

    // NVIDIA has the registers, and llvmpipe has no turns to spare. A phone has room for four
    // simple taps.
    [[nodiscard]] bool has_few_registers() const {
        const clrs_sample& sample = sampling.sample;
        if (target.device.is_nvidia() || is_llvmpipe(target.device)) {
            return false;
        }
        const bool picks_lanes = is_image(sampling.source) && !sampling.channel_order.empty();
        const bool is_large = sample.filter == CLRS_FILTER_CUBIC || sampling.rank() == 3 ||
                              is_yuv(sampling.source) || picks_lanes;
        return takes_boxes(sample) || sample.antialias != 0 ||
               (!target.cpu_kernels && is_large && sample.filter != CLRS_FILTER_NEAREST);
    }
};

// Of kernels/plain/roi_align.cl.
struct RoiAlignOptions {
    const char* pool;

    void print(Defines& defines) const { defines.add("POOL", pool); }
};

const char* pool_name(const clrs_sample& sample) {
    if (sample.warp == CLRS_WARP_CROP_AND_RESIZE) {
        return sample.filter == CLRS_FILTER_NEAREST ? "POOL_NEAREST" : "POOL_AVERAGE";
    }
    if (sample.pool == CLRS_POOL_AVERAGE) {
        return "POOL_AVERAGE";
    }
    return sample.arithmetic == CLRS_LIKE_ONNXRUNTIME ? "POOL_LARGEST_TAP" : "POOL_LARGEST_SAMPLE";
}

// llvmpipe silently ends a work-item's loops after 65,535 turns in all.
void shorten_loops(const Capabilities& device, BoxRules& rules) {
    constexpr int most_samples = 240;
    constexpr int rows_that_fit = 50;  // their samples inside the source, times any number across
    if (!is_llvmpipe(device)) {
        return;
    }
    if (rules.least_samples > most_samples) {
        fail(CLRS_OVER_LIMIT, "sample.sampling_ratio is ", rules.least_samples,
             ": the limit on llvmpipe is ", most_samples);
    }
    if (rules.source_height > rows_that_fit) {
        rules.most_samples = std::min(rules.most_samples, most_samples);
    }
}

OutputLayout add_pixels(LaunchBuilder& builder, const Sampling& sampling) {
    const OutputAxes axes =
        sampling.rank() == 3 ? OutputAxes{4, 3, 2, 1, 0, true} : OutputAxes{3, 2, 4, 1, 0, false};
    add_input(builder, sampling.source, sampling.destination, 1, sampling.channel_order.empty());
    return add_output(builder, storage_words(sampling.destination), sampling.destination, axes);
}

template <class Parameters>
Launch finish_counted(LaunchBuilder& builder, const Parameters& parameters,
                      const OutputLayout& layout) {
    Launch launch = builder.finish_plain(parameters, layout.groups);
    launch.shorten = [planes = int64_t{layout.grid.slices.value} * layout.depth.length.value,
                      bits = layout.grid.plane_bits](int64_t count, unsigned char* bytes,
                                                     Groups& groups) {
        const auto batches = static_cast<int>(count);
        std::memcpy(bytes + offsetof(Parameters, grid.batches), &batches, sizeof batches);
        groups[2] = static_cast<size_t>(divide_up(planes * count, 1 << bits));
    };
    return launch;
}

// `all` has the same facts in the form that the tuned kernels take, which is too large here.
Launch finish_launch(LaunchBuilder& builder, const OutputLayout& layout,
                     const SampleParameters& all, const ChannelTables& channels) {
    const CoordinateSource& from = all.coordinates;
    builder.define(PointOptions{from});
    const auto axis = [&](int k) {
        return SampledAxis{all.axes[k].source_step, from.along[k].step, all.axes[k].source_length,
                           all.axes[k].scale};
    };
    const auto input = [&](int k) {
        return MatrixInput{from.centre[k], from.scale[k], from.shift[k]};
    };
    const auto reflection = [&](int k) {
        return Reflection{all.axes[k].mirror, all.axes[k].period, all.axes[k].inverse_period};
    };
    const PlainSampleTables head{layout.depth,
                                 axis(2),
                                 input(0),
                                 input(1),
                                 input(2),
                                 reflection(0),
                                 reflection(1),
                                 reflection(2),
                                 all.cubic_coefficient,
                                 channels,
                                 1,
                                 all.not_a_number[0],
                                 all.not_a_number[1]};
    builder.set_table_head(head);
    return finish_counted(
        builder,
        PlainSample{Origins{}, layout.grid, axis(0), axis(1), all.source_channel.step,
                    all.source_batch_step, from.batch.step, from.component.step, all.axes[0].bias,
                    all.axes[0].shift},
        layout);
}

}  // namespace

Launch plain_sample_launch(const Target& target, const Sampling& sampling) {
    LaunchBuilder builder(target, "plain/grid_sample");
    const SampleParameters all = add_sampling(builder, sampling);
    builder.set_table_head(PlainSampleTables{});
    const OutputLayout layout = add_pixels(builder, sampling);
    builder.define(AntialiasOptions{sampling});
    builder.define(SliceOptions{target, sampling});
    return finish_launch(builder, layout, all, add_channel_tables(builder, sampling));
}

Launch plain_boxes_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    LaunchBuilder builder(target, "plain/roi_align");
    BoxRules rules = add_boxes(builder, sampling, offsetof(PlainBoxes, rules));
    shorten_loops(target.device, rules);
    builder.set_table_head(PlainBoxesTables{});
    const OutputLayout layout = add_pixels(builder, sampling);
    builder.define(RoiAlignOptions{pool_name(sampling.sample)});
    builder.define(SliceOptions{target, sampling});
    builder.set_table_head(PlainBoxesTables{layout.depth, step_along(source, 0),
                                            step_along(source, 1),
                                            add_channel_tables(builder, sampling), 1});
    return finish_counted(
        builder,
        PlainBoxes{Origins{}, layout.grid, rules, step_along(source, 3), step_along(source, 2)},
        layout);
}

Launch affine_grid_launch(const Target& target, const clrs_sample& sample, const GridRules& rules,
                          const clrs_tensor& matrices, const clrs_tensor& grid) {
    const int rank = grid.rank - 2;
    LaunchBuilder builder(target, "plain/affine_grid", "affine_grid");
    builder.add_operand(as_destination, grid, {Slot::destination});
    builder.define(ValueOptions{});
    SampleParameters all{};
    all.coordinates = add_coordinates(builder, sample, rules, matrices, grid.shape + 1, rank);
    const OutputAxes axes =
        rank == 3 ? OutputAxes{3, 2, 1, 4, 0, true} : OutputAxes{2, 1, 4, 3, 0, false};
    return finish_launch(builder, add_output(builder, "", grid, axes), all, {});
}

}  // namespace clrs
