#include "reference/sample.hpp"
#include "support/harness.hpp"

#include <cmath>
#include <random>
#include <sstream>

namespace support {
namespace {

using reference::element_count;

const clresample::Runtime& runtime_for(const JobOptions& options) {
    return options.runtime != nullptr ? *options.runtime : runtime();
}

Block input(const Operand& operand, const std::vector<double>& otherwise,
            const JobOptions& options) {
    Block block(operand, input_poison, !options.on_host);
    block.set_values(operand.values.empty() ? otherwise : operand.values);
    return block;
}

Block output(const Operand& operand, const JobOptions& options) {
    return {operand, output_poison, !options.on_host};
}

// An integer type's whole range, and a little more where a float is to saturate into one.
std::vector<double> source_values(const Operand& source, const Operand& destination) {
    const size_t count = element_count(source.shape());
    for (const Operand* operand : {&source, &destination}) {
        const ElementType& type = element_type(operand->tensor.type);
        if (type.is_integer()) {
            const double highest =
                operand == &source ? type.highest() : std::min(type.highest(), 6e4);
            return random_values(count, type.lowest() - 8, highest + 8);
        }
    }
    std::vector<double> values = random_values(count, -1, 1);
    for (double& value : values) {
        // Half images may flush subnormals.
        value = std::abs(value) < 1e-4 ? 0.5 : value;
    }
    return values;
}

bool keeps_every_bit(const Operand& operand) {
    const cl_channel_type channel = operand.tensor.image_format.image_channel_data_type;
    return !operand.is_image() || (channel != CL_FLOAT && channel != CL_HALF_FLOAT);
}

void randomise_bits(Block& block) {
    std::mt19937_64 engine(1);
    reference::for_each_index(
        block.shape(), [&](const reference::Index& index) { block.set_bits(index, engine()); });
}

std::vector<double> coordinate_values(clrs_warp warp, const Operand& coordinates) {
    const Shape shape = coordinates.shape();
    const size_t count = element_count(shape);
    if (warp == CLRS_WARP_GRID || warp == CLRS_WARP_FLOW) {
        const double reach = warp == CLRS_WARP_GRID ? 1.5 : 6;
        return random_values(count, -reach, reach, 2);
    }
    reference::Array matrices(shape);
    matrices.values = random_values(count, -0.4, 0.4, 2);
    reference::for_each_index(shape, [&](const reference::Index& index) {
        const bool pixel_shift = warp != CLRS_WARP_AFFINE && index[2] == shape[2] - 1;
        const bool makes_w = warp == CLRS_WARP_PERSPECTIVE && index[1] == 2;
        matrices[index] = matrices[index] * (makes_w       ? 0.1
                                             : pixel_shift ? 10
                                                           : 1) +
                          (index[1] == index[2] ? 1 : 0);
    });
    return matrices.values;
}

// Leaves `boxes` their last four columns, with the strides that they had.
Block split_off_indices(Block& boxes, Operand operand, int index_bytes, const JobOptions& options) {
    const std::vector<double> columns = boxes.values().values;
    Operand indices({index_bytes == 8 ? CLRS_I64 : CLRS_I32}, {operand.tensor.shape[0]});
    indices.shift = operand.shift;
    operand.tensor.shape[1] = 4;
    operand.values.clear();
    for (size_t k = 0; k < columns.size(); ++k) {
        (k % 5 == 0 ? indices : operand).values.push_back(columns[k]);
    }
    boxes = input(operand, {}, options);
    return input(indices, {}, options);
}

}  // namespace

std::string describe(const clrs_resize& resize, const Operand& source, const Operand& destination) {
    const auto list = [&](const int32_t* values) {
        return text({values, values + source.tensor.rank}, ",");
    };
    std::ostringstream out;
    out << "resize: filter " << list(resize.filter) << " map " << list(resize.map) << " rounding "
        << list(resize.rounding) << " antialias " << resize.antialias << " edge " << resize.edge
        << " arithmetic " << resize.arithmetic << "\nfrom " << source << "\nto " << destination;
    return out.str();
}

std::string describe(const clrs_sample& sample) {
    std::ostringstream out;
    out << "sample: warp " << sample.warp << " filter " << sample.filter << " padding "
        << sample.padding << " corners " << sample.align_corners << " fill " << sample.fill
        << " arithmetic " << sample.arithmetic << " antialias " << sample.antialias << " ratio "
        << sample.sampling_ratio << " aligned " << sample.aligned << " pool " << sample.pool;
    return out.str();
}

Job resize_job(const clrs_resize& resize, const Operand& source, const Operand& destination,
               const JobOptions& options) {
    const auto plan = runtime_for(options).plan(resize, source.tensor, destination.tensor);
    Block from = input(source, source_values(source, destination), options);
    if (source.values.empty() && only_copies(resize, source.tensor, destination.tensor.type) &&
        keeps_every_bit(source) && keeps_every_bit(destination)) {
        randomise_bits(from);
    }
    return {describe(resize, source, destination),
            plan,
            from,
            std::nullopt,
            output(destination, options),
            expected_resize(resize, from, destination.shape(), destination.tensor.type)};
}

Job sample_job(const clrs_sample& sample, const Operand& source, const Operand& coordinates,
               const Operand& destination, const JobOptions& options) {
    const Block from = input(source, source_values(source, destination), options);
    Block at = input(coordinates,
                     coordinates.values.empty() ? coordinate_values(sample.warp, coordinates)
                                                : coordinates.values,
                     options);
    const Expectation expected =
        expected_sample(sample, from, at.values(), destination.shape(), options.slack);
    std::optional<Block> indices;
    if (sample.batch_index_bytes != 0) {
        indices = split_off_indices(at, coordinates, sample.batch_index_bytes, options);
    }
    std::ostringstream about;
    about << describe(sample) << "\nfrom " << source << "\nat " << coordinates << "\nto "
          << destination;
    return {about.str(),
            runtime_for(options).plan(sample, source.tensor, at.tensor(), destination.tensor),
            from,
            at,
            output(destination, options),
            expected,
            indices};
}

Job affine_grid_job(const clrs_sample& sample, const Operand& matrices, const Operand& grid,
                    const JobOptions& options) {
    const auto plan = runtime_for(options).plan_affine_grid(sample, matrices.tensor, grid.tensor);
    const Block at = input(matrices, coordinate_values(CLRS_WARP_AFFINE, matrices), options);
    std::ostringstream about;
    about << "affine grid: corners " << sample.align_corners << "\nfrom " << matrices << "\nto "
          << grid;
    return {about.str(),
            plan,
            std::nullopt,
            at,
            output(grid, options),
            {reference::affine_grid(sample, at.values(), grid.shape(), options.slack), {}}};
}

}  // namespace support
