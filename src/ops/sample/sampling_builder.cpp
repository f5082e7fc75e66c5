#include "ops/sample/sampling_builder.hpp"

#include "sampling/limits.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

Stride stride_along(const clrs_tensor& tensor, int axis) {
    return {step_along(tensor, axis), lane_bits(tensor, axis)};
}

// Of kernels/sample/coordinates.cl.
struct CoordinateOptions {
    int rank;
    const char* warp;
    bool packed;

    void print(Defines& defines) const {
        defines.add("RANK", rank);
        defines.add("WARP", warp);
        defines.add("COORDINATES_PACKED", packed);
    }
};

// Of kernels/lib/stages.cl and sample/channels.cl.
struct StageOptions {
    ValueOptions values;
    bool normalize = false;
    bool fill = false;
    bool reorder = false;

    void print(Defines& defines) const {
        values.print(defines);
        defines.add("OPENCV_LINEAR", 0);
        defines.add("QUANTIZE", "QUANTIZE_NONE");
        defines.add("NORMALIZE", normalize);
        defines.add("FILL", fill);
        defines.add("REORDER", reorder);
    }
};

// Of kernels/sample/padding.cl, and of every kernel that samples at points.
struct SamplingOptions {
    int taps = 1;
    clrs_padding padding = CLRS_PADDING_ZEROS;
    bool fused_mapping = false;
    bool ties_up = false;
    bool reflect_before_rounding = false;
    bool packed = false;

    void print(Defines& defines) const {
        static constexpr std::array names{"PADDING_ZEROS", "PADDING_BORDER", "PADDING_REFLECTION",
                                          "PADDING_WRAP"};
        defines.add("TAPS", taps);
        defines.add("PADDING", names.at(padding));
        defines.add("FUSED_MAPPING", fused_mapping);
        defines.add("TIES_UP", ties_up);
        defines.add("REFLECT_BEFORE_ROUNDING", reflect_before_rounding);
        defines.add("PACKED", packed);
    }
};

// Of kernels/sample/boxes.cl.
struct BoxOptions {
    int index_bytes;

    void print(Defines& defines) const { defines.add("INDEX_BYTES", index_bytes); }
};

const char* warp_name(const clrs_sample& sample) {
    static constexpr std::array names{"WARP_GRID",   "WARP_FLOW",        "WARP_AFFINE",
                                      "WARP_AFFINE", "WARP_PERSPECTIVE", "WARP_ROI_ALIGN",
                                      "WARP_CROP"};
    return names.at(sample.warp);
}

bool is_normalized(const clrs_sample& sample) {
    return sample.warp == CLRS_WARP_GRID || sample.warp == CLRS_WARP_AFFINE;
}

SampleAxis describe_axis(const Sampling& sampling, int index) {
    SampleAxis axis{};
    axis.source_step = step_along(sampling.source, index);
    axis.destination_step = step_along(sampling.destination, index);
    axis.source_length = static_cast<int>(sampling.source.shape[index]);
    axis.length = static_cast<int>(sampling.destination.shape[index]);

    // Without corners, -1 and 1 are the outer edges of the end pixels and not their centres.
    const bool corners = sampling.sample.align_corners != 0;
    const auto span = static_cast<float>(axis.source_length - (corners ? 1 : 0));
    axis.mirror = corners ? 0 : -0.5F;
    axis.period = std::max(2 * span, 1.0F);
    if (sampling.sample.padding == CLRS_PADDING_WRAP) {
        axis.period = static_cast<float>(axis.source_length);
    }
    axis.inverse_period = 1 / axis.period;
    axis.scale = 1;
    if (is_normalized(sampling.sample)) {
        axis.bias = 1;
        axis.scale = span / 2;
        axis.shift = axis.mirror;
    }
    return axis;
}

void split_into_words(uint64_t bits, unsigned* words) {
    words[0] = static_cast<unsigned>(bits);
    words[1] = static_cast<unsigned>(bits >> 32);
}

SamplingOptions sampling_options(const Sampling& sampling) {
    const clrs_sample& sample = sampling.sample;
    const bool nearest = sample.filter == CLRS_FILTER_NEAREST;
    SamplingOptions options;
    options.taps = tap_count(sample);
    options.padding = sample.padding;
    options.fused_mapping = sampling.rules.fused;
    options.ties_up = nearest && sampling.rules.ties == GridRules::Ties::up;
    options.reflect_before_rounding =
        nearest && sample.padding == CLRS_PADDING_REFLECTION && sampling.rules.fold_before_rounding;
    options.packed = sampling.source.packed_axis >= 0 || sampling.destination.packed_axis >= 0;
    return options;
}

bool copies_bits(const Sampling& sampling) {
    return sampling.only_picks() && can_copy_bits(sampling.source, sampling.destination);
}

// In a Result's own representation.
uint64_t result_bits(const Sampling& sampling, double value) {
    return element_bits(copies_bits(sampling) ? sampling.source.type : CLRS_F32, value);
}

void add_data(LaunchBuilder& builder, const Sampling& sampling) {
    builder.add_operand(as_source, sampling.source, {Slot::source});
    builder.add_operand(as_destination, sampling.destination, {Slot::destination});
    StageOptions options;
    options.values.copy_bits = copies_bits(sampling);
    options.normalize = sampling.normalizes;
    options.fill = tap_count(sampling.sample) > 1 &&
                   sampling.sample.padding == CLRS_PADDING_ZEROS && sampling.has_fill();
    options.reorder = !sampling.channel_order.empty();
    builder.define(options);
}

}  // namespace

void AntialiasOptions::print(Defines& defines) const {
    defines.add("MOST_SAMPLES",
                sampling.sample.antialias != 0 ? most_antialias_samples(sampling.rank()) : 1);
}

int tap_count(const clrs_sample& sample) {
    if (sample.filter == CLRS_FILTER_NEAREST) {
        return 1;
    }
    return sample.filter == CLRS_FILTER_LINEAR ? 2 : 4;
}

CoordinateSource add_coordinates(LaunchBuilder& builder, const clrs_sample& sample,
                                 const GridRules& rules, const clrs_tensor& coordinates,
                                 const int64_t* lengths, int rank) {
    builder.add_operand(as_coordinates, coordinates, {Slot::coordinates});
    builder.define(CoordinateOptions{rank, warp_name(sample), coordinates.packed_axis >= 0});

    CoordinateSource from{};
    from.batch = stride_along(coordinates, 0);
    if (coordinates.shape[0] == 1) {
        from.batch.lane_bits = 0;  // shared: no batch index may move it
    }
    if (takes_boxes(sample)) {
        from.component = stride_along(coordinates, 1);
        return from;
    }
    if (!takes_matrices(sample)) {
        from.component = stride_along(coordinates, rank + 1);
        for (int k = 0; k < rank; ++k) {
            from.along[k] = stride_along(coordinates, rank - k);
        }
        return from;
    }
    from.component = stride_along(coordinates, 1);
    from.along[0] = stride_along(coordinates, 2);
    for (int k = 0; k < rank; ++k) {
        from.scale[k] = 1;
        if (is_normalized(sample)) {
            const auto length = static_cast<float>(lengths[rank - 1 - k]);
            const float span = length - (sample.align_corners != 0 ? 1 : 0);
            from.centre[k] = (length - 1) / 2;
            from.scale[k] = span > 0 ? 2 / span : 0;
            from.shift[k] = span > 0 ? 0 : rules.lone_corner;
        }
    }
    return from;
}

SampleParameters add_sampling(LaunchBuilder& builder, const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    const SamplingOptions options = sampling_options(sampling);
    add_data(builder, sampling);
    builder.define(options);
    if (options.taps > 1) {
        builder.allow_unfused_sums();
    }

    SampleParameters parameters{};
    parameters.coordinates =
        add_coordinates(builder, sampling.sample, sampling.rules, sampling.coordinates,
                        destination.shape + 2, sampling.rank());
    for (int k = 0; k < sampling.rank(); ++k) {
        parameters.axes[k] = describe_axis(sampling, source.rank - 1 - k);
    }
    parameters.source_batch_step = step_along(source, 0);
    parameters.destination_batch_step = step_along(destination, 0);
    parameters.source_channel = stride_along(source, 1);
    parameters.destination_channel = stride_along(destination, 1);
    parameters.channels = static_cast<int>(destination.shape[1]);
    parameters.stored_channels = static_cast<int>(stored_length(destination, 1));
    parameters.cubic_coefficient = static_cast<float>(sampling.sample.cubic_coefficient);
    parameters.source_alignment = stride_bits_across(source, 1);
    parameters.destination_alignment = stride_bits_across(destination, 1);

    split_into_words(result_bits(sampling, sampling.channels.front().fill), parameters.fill);
    split_into_words(result_bits(sampling, NAN), parameters.not_a_number);
    return parameters;
}

BoxRules add_boxes(LaunchBuilder& builder, const Sampling& sampling, size_t position) {
    const clrs_sample& sample = sampling.sample;
    add_data(builder, sampling);
    const CoordinateSource from =
        add_coordinates(builder, sample, sampling.rules, sampling.coordinates, nullptr, 2);
    if (const std::optional<clrs_tensor> indices = sampling.batch_indices()) {
        builder.add_operand({"INDICES", false, position + offsetof(BoxRules, indices_origin)},
                            *indices, {Slot::batch_indices});
    }
    builder.define(BoxOptions{sample.batch_index_bytes});

    BoxRules rules{};
    rules.box = from.batch;
    rules.column = from.component;
    rules.last_box = static_cast<int>(sampling.coordinates.shape[0] - 1);
    rules.first_column = static_cast<int>(sampling.coordinates.shape[1] - 4);
    rules.source_batches = static_cast<int>(sampling.source.shape[0]);
    rules.source_height = static_cast<int>(sampling.source.shape[2]);
    rules.source_width = static_cast<int>(sampling.source.shape[3]);
    if (sample.warp == CLRS_WARP_ROI_ALIGN) {
        const bool adapts = sample.sampling_ratio == 0;
        rules.scale = static_cast<float>(sample.spatial_scale);
        rules.aligned = sample.aligned != 0 ? 1 : 0;
        rules.least_samples = sample.sampling_ratio;
        rules.most_samples = adapts ? most_bin_samples : sample.sampling_ratio;
    }
    return rules;
}

ChannelTables add_channel_tables(LaunchBuilder& builder, const Sampling& sampling) {
    std::vector<ChannelConstants> constants;
    for (const ChannelValues& channel : sampling.channels) {
        constants.push_back({{}, channel.mean, 1 / channel.deviation});
        split_into_words(result_bits(sampling, channel.fill), constants.back().fill);
    }
    ChannelTables tables{};
    tables.constants = builder.add_table(as_words(constants));
    tables.constants_step = constants.size() > 1 ? sizeof(ChannelConstants) / sizeof(int32_t) : 0;
    if (!sampling.channel_order.empty()) {
        tables.order = builder.add_table(sampling.channel_order);
    }
    return tables;
}

}  // namespace clrs
