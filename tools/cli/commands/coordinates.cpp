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

Array as_coordinates(Array values, const std::string& path) {
    return values.type == CLRS_F32 || values.type == CLRS_F16 ? std::move(values)
                                                              : converted_to_f32(values, path);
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
    return {warp, as_coordinates(std::move(field), path),
            result_shape(job, {shape.begin() + 1, shape.end() - 1})};
}

Shape asked_shape(const SampleOptions& options, const Job& job) {
    const Shape& lengths = options.lengths.given();
    if (!lengths.empty() && static_cast<int>(lengths.size()) != job.source.spatial_rank()) {
        fail(options.lengths.flag(), " has ", lengths.size(), " values but needs ",
             job.source.spatial_rank(), ": ", job.source_text());
    }
    return result_shape(job, lengths);
}

Coordinates load_boxes(const SampleOptions& options, const Job& job) {
    Array boxes = read_array(options.boxes_file);
    if (boxes.shape.size() != 2 || boxes.shape[1] != 5) {
        fail(options.boxes_file, " is ", shape_text(boxes.shape),
             ", but boxes must be K,5: batch index, x1, y1, x2, y2");
    }
    Shape shape = asked_shape(options, job);
    shape[batch_axis] = boxes.shape[0];
    return {CLRS_WARP_ROI_ALIGN, as_coordinates(std::move(boxes), options.boxes_file), shape};
}

Array read_matrices(const char* flag, const Matrices& given, std::int64_t rows, const Job& job) {
    const std::int64_t columns = job.source.spatial_rank() + 1;
    const auto fits = [&](std::int64_t count) {
        return batch_fits(count, job) || job.source.shape()[batch_axis] == 1;
    };
    if (given.file.empty()) {
        const auto numbers = static_cast<std::int64_t>(given.numbers.size());
        if (numbers % (rows * columns) != 0 || !fits(numbers / (rows * columns))) {
            fail(flag, " has ", numbers, " numbers but needs ", rows * columns,
                 ", or as many for each batch item: ", job.source_text());
        }
        return array_of(CLRS_F64, {numbers / (rows * columns), rows, columns}, given.numbers);
    }
    Array matrices = read_array(given.file);
    Shape shape = matrices.shape;
    if (shape.size() == 2) {
        shape.insert(shape.begin(), 1);
    }
    if (shape.size() != 3 || shape[1] != rows || shape[2] != columns || !fits(shape[0])) {
        fail(given.file, " is ", shape_text(matrices.shape), ", but ", job.source_text(),
             ": its shape must be [N,]", rows, ",", columns,
             " with the input's batch N, unless either is 1");
    }
    matrices.shape = shape;
    return matrices;
}

// Gauss-Jordan elimination on [A | t | I] leaves [I | A^-1 t | A^-1]. A perspective matrix has no
// t.
void invert(double* matrix, int rows, int columns) {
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
        if (columns > rows) {
            matrix[r * columns + rows] = -work[r][rows];
        }
    }
}

Array inverted(const Array& matrices) {
    const Array narrow = to_f32(matrices);
    std::vector<double> numbers(matrices.count());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = matrices.type == CLRS_F64 ? matrices.get<double>(i) : narrow.get<float>(i);
    }
    const auto rows = static_cast<int>(matrices.shape[1]);
    const auto columns = static_cast<int>(matrices.shape[2]);
    for (std::size_t first = 0; first < numbers.size(); first += rows * columns) {
        invert(&numbers[first], rows, columns);
    }
    return array_of(CLRS_F64, matrices.shape, numbers);
}

Coordinates load_matrices(const SampleOptions& options, const Job& job) {
    Shape shape = asked_shape(options, job);
    const bool perspective = options.perspective.given();
    Array matrices =
        perspective ? read_matrices("--perspective", options.perspective, 3, job)
                    : read_matrices("--affine", options.affine, job.source.spatial_rank(), job);
    if (shape[batch_axis] == 1) {
        shape[batch_axis] = matrices.shape[0];
    }
    if (options.forward) {
        matrices = inverted(matrices);
    }
    if (matrices.type != CLRS_F16) {
        matrices = to_f32(matrices);
    }
    const bool pixels = options.pixels || options.filter.like_opencv();
    const clrs_warp affine = pixels ? CLRS_WARP_AFFINE_PIXELS : CLRS_WARP_AFFINE;
    return {perspective ? CLRS_WARP_PERSPECTIVE : affine, std::move(matrices), shape};
}

}  // namespace

Coordinates load_coordinates(const SampleOptions& options, const Job& job) {
    if (job.source.spatial_rank() < 2) {
        fail("sampling needs 2 or 3 spatial axes, but ", job.source_text(),
             "; if it has no batch axis, give --layout chw, hwc or hw");
    }
    if (job.source.spatial_rank() != 2 &&
        (options.perspective.given() || !options.boxes_file.empty())) {
        fail("perspective and boxes need 2 spatial axes, but ", job.source_text());
    }
    if (!options.boxes_file.empty()) {
        return load_boxes(options, job);
    }
    if (!options.grid_file.empty()) {
        return load_field(CLRS_WARP_GRID, options.grid_file, job);
    }
    if (!options.flow_file.empty()) {
        return load_field(CLRS_WARP_FLOW, options.flow_file, job);
    }
    return load_matrices(options, job);
}

}  // namespace clresample::cli
