#include "ops/sample/sampling_builder.hpp"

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

// Of kernels/sample/padding.cl, and of every kernel that samples.
struct SamplingOptions {
    ValueOptions values;
    int taps = 1;
    clrs_padding padding = CLRS_PADDING_ZEROS;
    bool fused_mapping = false;
    bool ties_up = false;
    bool reflect_before_rounding = false;
    bool fill = false;
    bool packed = false;

    void print(Defines& defines) const {
        static constexpr std::array names{"PADDING_ZEROS", "PADDING_BORDER", "PADDING_REFLECTION"};
        values.print(defines);
        defines.add("TAPS", taps);
        defines.add("PADDING", names.at(padding));
        defines.add("FUSED_MAPPING", fused_mapping);
        defines.add("TIES_UP", ties_up);
        defines.add("REFLECT_BEFORE_ROUNDING", reflect_before_rounding);
        defines.add("FILL", fill);
        defines.add("PACKED", packed);
    }
};

const char* warp_name(const clrs_sample& sample) {
    if (is_affine(sample)) {
        return "WARP_AFFINE";
    }
    return sample.warp == CLRS_WARP_FLOW ? "WARP_FLOW" : "WARP_GRID";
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
    options.values.copy_bits = nearest && can_copy_bits(sampling.source, sampling.destination);
    options.taps = tap_count(sample);
    options.padding = sample.padding;
    options.fused_mapping = sampling.rules.fused;
    options.ties_up = nearest && sampling.rules.ties == GridRules::Ties::up;
    options.reflect_before_rounding =
        nearest && sample.padding == CLRS_PADDING_REFLECTION && sampling.rules.fold_before_rounding;
    options.fill = !nearest && sample.padding == CLRS_PADDING_ZEROS && sample.fill != 0;
    options.packed = sampling.source.packed_axis >= 0 || sampling.destination.packed_axis >= 0;
    return options;
}

}  // namespace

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
    if (!is_affine(sample)) {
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
    builder.add_operand(as_source, source, {Slot::source});
    builder.add_operand(as_destination, destination, {Slot::destination});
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
    parameters.channels = static_cast<int>(source.shape[1]);
    parameters.stored_channels = static_cast<int>(stored_length(destination, 1));
    parameters.cubic_coefficient = static_cast<float>(sampling.sample.cubic_coefficient);
    parameters.source_alignment = stride_bits_across(source, 1);
    parameters.destination_alignment = stride_bits_across(destination, 1);

    const clrs_type result_type = options.values.copy_bits ? source.type : CLRS_F32;
    split_into_words(element_bits(result_type, sampling.sample.fill), parameters.fill);
    split_into_words(element_bits(result_type, NAN), parameters.not_a_number);
    return parameters;
}

}  // namespace clrs
