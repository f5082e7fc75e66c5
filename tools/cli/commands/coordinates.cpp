#include "commands/coordinates.hpp"

#include "messages.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clresample::cli {
namespace {

Array read_array(const std::string& path) {
    Contents contents = read_contents(path);
    if (contents.format != Format::npy) {
        fail(path, " is a picture, but coordinates must be in an .npy");
    }
    return std::move(contents.array);
}

bool batch_fits(std::int64_t batch, const Job& job) {
    return batch == 1 || batch == job.source.shape()[batch_axis];
}

Shape result_shape(const Job& job, const Shape& spatial) {
    Shape shape = job.source.shape();
    std::copy(spatial.begin(), spatial.end(), shape.begin() + first_spatial_axis);
    return shape;
}

// A grid or a flow. It may lack the batch axis if the source does.
Coordinates load_field(clrs_warp warp, const std::string& path, const Job& job) {
    Array field = read_array(path);
    const int dimensions = job.source.spatial_rank();
    const auto rank = static_cast<std::size_t>(dimensions) + 2;
    Shape shape = field.shape;
    if (!job.source.layout().batch && shape.size() + 1 == rank) {
        shape.insert(shape.begin(), 1);
    }
    if (shape.size() != rank || shape.back() != dimensions || !batch_fits(shape[0], job)) {
        fail("the ", warp == CLRS_WARP_GRID ? "grid " : "flow ", path, " is ",
             shape_text(field.shape), ", but ", job.source_text(), ": its shape must be ",
             dimensions == 2 ? "N,H,W,2" : "N,D,H,W,3", " with the input's batch N, or 1");
    }
    field.shape = shape;
    if (field.type != CLRS_F32 && field.type != CLRS_F16) {
        field = converted_to_f32(field, path);
    }
    return {warp, std::move(field), result_shape(job, {shape.begin() + 1, shape.end() - 1})};
}

Array load_matrices(const SampleOptions& options, const Job& job) {
    const std::int64_t rows = job.source.spatial_rank();
    const Shape one{1, rows, rows + 1};
    if (options.matrix_file.empty()) {
        if (static_cast<std::int64_t>(options.matrix.size()) != rows * (rows + 1)) {
            fail("--affine has ", options.matrix.size(), " numbers but needs ", rows * (rows + 1),
                 ": ", job.source_text());
        }
        return array_of(CLRS_F64, one, options.matrix);
    }
    Array matrices = read_array(options.matrix_file);
    Shape shape = matrices.shape;
    if (shape.size() == 2) {
        shape.insert(shape.begin(), 1);
    }
    if (shape.size() != 3 || Shape{1, shape[1], shape[2]} != one || !batch_fits(shape[0], job)) {
        fail(options.matrix_file, " is ", shape_text(matrices.shape), ", but ", job.source_text(),
             ": its shape must be [N,]", rows, ",", rows + 1, " with the input's batch N, or 1");
    }
    matrices.shape = shape;
    return matrices;
}

// Gauss-Jordan elimination on [A | t | I] leaves [I | A^-1 t | A^-1].
void invert_affine(double* matrix, int rows) {
    const int columns = rows + 1;
    std::vector<std::vector<double>> work(rows);
    for (int r = 0; r < rows; ++r) {
        work[r].assign(matrix + r * columns, matrix + (r + 1) * columns);
        work[r].resize(columns + rows);
        work[r][columns + r] = 1;
    }
    for (int c = 0; c < rows; ++c) {
        const auto smaller = [c](const auto& a, const auto& b) {
            return std::abs(a[c]) < std::abs(b[c]);
        };
        work[c].swap(*std::max_element(work.begin() + c, work.end(), smaller));
        const std::vector<double> pivot = work[c];
        if (!std::isnormal(pivot[c])) {
            fail("--forward needs a matrix that can be inverted, but this one is singular");
        }
        for (int r = 0; r < rows; ++r) {
            const double share = work[r][c];
            for (std::size_t k = 0; k < pivot.size(); ++k) {
                const double unit = pivot[k] / pivot[c];
                work[r][k] = r == c ? unit : work[r][k] - share * unit;
            }
        }
    }
    for (int r = 0; r < rows; ++r) {
        std::copy_n(work[r].begin() + columns, rows, matrix + r * columns);
        matrix[r * columns + rows] = -work[r][rows];
    }
}

Array inverted(const Array& matrices) {
    const Array narrow = to_f32(matrices);
    std::vector<double> numbers(matrices.count());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = matrices.type == CLRS_F64 ? matrices.get<double>(i) : narrow.get<float>(i);
    }
    const auto rows = static_cast<int>(matrices.shape[1]);
    for (std::size_t first = 0; first < numbers.size(); first += rows * (rows + 1)) {
        invert_affine(&numbers[first], rows);
    }
    return array_of(CLRS_F64, matrices.shape, numbers);
}

Coordinates load_affine(const SampleOptions& options, const Job& job) {
    const Shape& lengths = options.lengths.given();
    if (!lengths.empty() && static_cast<int>(lengths.size()) != job.source.spatial_rank()) {
        fail(options.lengths.flag(), " has ", lengths.size(), " values but needs ",
             job.source.spatial_rank(), ": ", job.source_text());
    }
    Array matrices = load_matrices(options, job);
    if (options.forward) {
        matrices = inverted(matrices);
    }
    if (matrices.type != CLRS_F16) {
        matrices = to_f32(matrices);
    }
    const bool pixels = options.pixels || options.filter.like_opencv();
    return {pixels ? CLRS_WARP_AFFINE_PIXELS : CLRS_WARP_AFFINE, std::move(matrices),
            result_shape(job, lengths)};
}

}  // namespace

Coordinates load_coordinates(const SampleOptions& options, const Job& job) {
    if (job.source.spatial_rank() < 2) {
        fail("sampling needs 2 or 3 spatial axes, but ", job.source_text(),
             "; if it has no batch axis, give --layout chw, hwc or hw");
    }
    if (!options.grid_file.empty()) {
        return load_field(CLRS_WARP_GRID, options.grid_file, job);
    }
    if (!options.flow_file.empty()) {
        return load_field(CLRS_WARP_FLOW, options.flow_file, job);
    }
    return load_affine(options, job);
}

}  // namespace clresample::cli
