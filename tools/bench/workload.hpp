// One row of a table, and the library calls that it stands for.
#pragma once

#include "bench/programs.hpp"

#include <clresample/clresample.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace clresample::bench {

// Shapes are logical: batch, channels, then space.
constexpr int first_spatial_axis = 2;

enum class Operation { resize, grid, affine, flow, perspective, crops, roi_align };

// Where a grid or a flow field leads.
enum class Pattern {
    smooth,  // a rotation by 10 degrees about the centre
    window,  // points one pixel apart around a random centre
    random   // uniform over the source
};

// A row's text, by column.
using Cells = std::map<std::string, std::string>;

struct Workload {
    Cells cells;
    std::string name;
    std::string group;  // rows are summed up by group
    std::string base;   // the row that this one's cost per byte is compared with
    bool memory_bound = false;
    std::int64_t gpu_batch = 0;

    Operation operation = Operation::resize;
    Shape input;               // N, C, and the spatial lengths
    Shape output;              // the spatial lengths alone
    std::int64_t regions = 0;  // of crops and roi_align, where it is the output's batch
    clrs_type source_type = CLRS_F32, destination_type = CLRS_F32;
    clrs_layout source_layout = CLRS_LAYOUT_NCHW, destination_layout = CLRS_LAYOUT_NCHW;
    clrs_pixel_format pixel_format = CLRS_PIXELS_NONE;  // in place of the source's layout

    clrs_framework like = CLRS_LIKE_EXACT;
    clrs_mode mode = CLRS_MODE_NEAREST;
    std::uint32_t flags = 0;
    clrs_padding padding = CLRS_PADDING_ZEROS;
    std::int32_t sampling_ratio = 0;
    Pattern pattern = Pattern::smooth;
    bool normalize = false;  // by CLIP's mean and deviation
    std::int32_t rotation = 0;
    bool argmax = false;
    bool unaligned = false;  // source and destination start one element into their buffers
    bool padded = false;     // each of their rows is followed by one unused element

    ProgramChoice programs;

    [[nodiscard]] bool has_regions() const { return operation >= Operation::crops; }
    [[nodiscard]] std::int64_t output_batch() const { return has_regions() ? regions : input[0]; }
};

Tensor source_tensor(const Workload& workload);
Tensor destination_tensor(const Workload& workload);
std::optional<Tensor> coordinates_tensor(const Workload& workload);

// Without the normalisation, whose arrays only make_plan holds.
Resize describe_resize(const Workload& workload);
Sample describe_sample(const Workload& workload);
Plan make_plan(const Runtime& runtime, const Workload& workload);
void prepare(const Runtime& runtime, const Workload& workload);

struct Normalization {
    float mean, deviation;
};
Normalization normalization(const Workload& workload, std::int64_t channel);

std::int64_t element_count(const clrs_tensor& tensor);
Shape shape_of(const clrs_tensor& tensor);
Shape upright_input(const Workload& workload);

}  // namespace clresample::bench
