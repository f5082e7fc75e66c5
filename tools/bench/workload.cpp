#include "bench/workload.hpp"

#include "bench/elements.hpp"

#include <array>
#include <functional>
#include <numeric>
#include <vector>

namespace clresample::bench {
namespace {

void pad_rows(Tensor& tensor, clrs_layout layout) {
    const int row_axis = tensor.rank - 2;
    const std::int64_t pitch = tensor.strides[row_axis];
    const auto padded_pitch = pitch + static_cast<std::int64_t>(clrs_type_size(tensor.type));
    for (int axis = 0; axis <= row_axis; ++axis) {
        const bool inside_row = axis == 1 && layout == CLRS_LAYOUT_NHWC;
        if (!inside_row) {
            tensor.strides[axis] = tensor.strides[axis] / pitch * padded_pitch;
        }
    }
}

Tensor lay_out(clrs_type type, const Shape& shape, clrs_layout layout, bool padded) {
    Tensor tensor(type, shape, layout);
    if (padded) {
        pad_rows(tensor, layout);
    }
    return tensor;
}

template <class Description, class Use>
auto with_normalization(const Workload& workload, Description description, const Use& use) {
    std::vector<float> means;
    std::vector<float> deviations;
    if (workload.normalize) {
        description.channel_count = workload.input[1];
        for (std::int64_t channel = 0; channel < description.channel_count; ++channel) {
            means.push_back(normalization(workload, channel).mean);
            deviations.push_back(normalization(workload, channel).deviation);
        }
        description.mean = means.data();
        description.deviation = deviations.data();
    }
    return use(description);
}

// Calls `use` with the operation and its tensors.
template <class Use>
auto with_descriptions(const Workload& workload, const Use& use) {
    const Tensor source = source_tensor(workload);
    const Tensor destination = destination_tensor(workload);
    if (const auto coordinates = coordinates_tensor(workload)) {
        return with_normalization(workload, describe_sample(workload), [&](const Sample& sample) {
            return use(sample, source, *coordinates, destination);
        });
    }
    return with_normalization(workload, describe_resize(workload), [&](const Resize& resize) {
        return use(resize, source, destination);
    });
}

}  // namespace

Tensor source_tensor(const Workload& workload) {
    if (workload.pixel_format != CLRS_PIXELS_NONE) {
        Tensor frame = Tensor::frame(workload.pixel_format, workload.input[3], workload.input[2]);
        frame.shape[0] = workload.input[0];
        frame.yuv_arithmetic = workload.like == CLRS_LIKE_OPENCV ? CLRS_YUV_OPENCV : CLRS_YUV_EXACT;
        return frame;
    }
    return lay_out(workload.source_type, workload.input, workload.source_layout, workload.padded);
}

Tensor destination_tensor(const Workload& workload) {
    Shape shape = workload.output;
    shape.insert(shape.begin(), {workload.output_batch(), workload.argmax ? 1 : workload.input[1]});
    return lay_out(workload.destination_type, shape, workload.destination_layout, workload.padded);
}

std::optional<Tensor> coordinates_tensor(const Workload& workload) {
    if (workload.operation == Operation::resize) {
        return std::nullopt;
    }
    const auto dimensions = static_cast<std::int64_t>(workload.output.size());
    switch (workload.operation) {
        case Operation::affine:
        case Operation::crops:
            return Tensor(CLRS_F32, {workload.output_batch(), dimensions, dimensions + 1});
        case Operation::perspective:
            return Tensor(CLRS_F32, {workload.output_batch(), 3, 3});
        case Operation::roi_align:
            return Tensor(CLRS_F32, {workload.regions, 5});
        default:
            break;
    }
    Shape shape = workload.output;
    shape.insert(shape.begin(), workload.input[0]);
    shape.push_back(dimensions);
    return Tensor(CLRS_F32, shape);
}

Resize describe_resize(const Workload& workload) {
    constexpr std::array<std::uint32_t, 3> axes{CLRS_AXES_1D, CLRS_AXES_2D, CLRS_AXES_3D};
    Resize resize(workload.like, workload.mode, workload.flags,
                  axes.at(workload.output.size() - 1));
    resize.rotation = workload.rotation;
    resize.argmax = workload.argmax ? 1 : 0;
    return workload.programs.applied_to(resize);
}

Sample describe_sample(const Workload& workload) {
    static const std::map<Operation, clrs_warp> warps{
        {Operation::grid, CLRS_WARP_GRID},
        {Operation::affine, CLRS_WARP_AFFINE},
        {Operation::flow, CLRS_WARP_FLOW},
        {Operation::perspective, CLRS_WARP_PERSPECTIVE},
        {Operation::crops, CLRS_WARP_AFFINE_PIXELS},
        {Operation::roi_align, CLRS_WARP_ROI_ALIGN}};
    const clrs_warp warp = warps.at(workload.operation);
    const std::uint32_t as_field =
        warp == CLRS_WARP_GRID || warp == CLRS_WARP_FLOW ? 0 : CLRS_ANTIALIAS;
    Sample sample(workload.like, workload.mode, workload.padding, workload.flags & ~as_field);
    sample.warp = warp;
    sample.antialias = (workload.flags & as_field) != 0 ? 1 : 0;
    sample.sampling_ratio = workload.sampling_ratio;
    sample.aligned = 1;
    return workload.programs.applied_to(sample);
}

Plan make_plan(const Runtime& runtime, const Workload& workload) {
    return with_descriptions(workload, [&](const auto&... all) { return runtime.plan(all...); });
}

void prepare(const Runtime& runtime, const Workload& workload) {
    with_descriptions(workload, [&](const auto&... all) { runtime.prepare(all...); });
}

Normalization normalization(const Workload& workload, std::int64_t channel) {
    if (!workload.normalize) {
        return {0, 1};
    }
    constexpr std::array<Normalization, 3> clip{
        {{0.48145466F, 0.26862954F}, {0.4578275F, 0.26130258F}, {0.40821073F, 0.27577711F}}};
    const Normalization& unit = clip.at(channel % clip.size());
    const auto span = static_cast<float>(value_range(workload.source_type).span());
    return {unit.mean * span, unit.deviation * span};
}

std::int64_t element_count(const clrs_tensor& tensor) {
    return std::accumulate(tensor.shape, tensor.shape + tensor.rank, std::int64_t{1},
                           std::multiplies<>());
}

Shape shape_of(const clrs_tensor& tensor) {
    return {tensor.shape, tensor.shape + tensor.rank};
}

Shape upright_input(const Workload& workload) {
    Shape upright = workload.input;
    if (workload.rotation % 180 != 0) {
        std::swap(upright.back(), upright[upright.size() - 2]);
    }
    return upright;
}

}  // namespace clresample::bench
