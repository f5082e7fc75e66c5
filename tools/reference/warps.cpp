#include "reference/warps.hpp"

#include "reference/sample.hpp"

#include <cfloat>
#include <cmath>

namespace reference {
namespace {

using Position = std::vector<double>;

// The coordinate from -1 to 1 of a pixel's centre.
double normalised(const clrs_sample& sample, double i, int64_t length) {
    if (sample.align_corners == 0) {
        return (2 * i + 1) / double(length) - 1;
    }
    return length == 1 ? 0 : 2 * i / double(length - 1) - 1;
}

Coordinate in_pixels(const clrs_sample& sample, Coordinate g, int64_t length) {
    const auto n = double(length);
    const double value =
        sample.align_corners != 0 ? (g.value + 1) / 2 * (n - 1) : ((g.value + 1) * n - 1) / 2;
    return {std::isinf(g.value) ? g.value : value, (g.magnitude + 1) * n / 2};
}

// The frameworks' own float32 steps, which decide the pixel that nearest picks beside a tie.
double float_pixels(const clrs_sample& sample, float g, int64_t length, size_t spatial_rank) {
    const auto n = float(length);
    if (sample.align_corners != 0) {
        return (g + 1) / 2 * (n - 1);
    }
    const bool fused = sample.arithmetic == CLRS_LIKE_TORCH && spatial_rank == 2;
    return fused ? std::fma(g + 1, n / 2, -0.5F) : ((g + 1) * n - 1) / 2;
}

// Row `component` of a matrix, applied to (x, y, [z,] 1). `position` and `lengths` end with x.
Coordinate affine(const clrs_sample& sample, const LazyArray& matrices, int64_t batch,
                  int64_t component, const Position& position, const Shape& lengths) {
    const auto rank = int64_t(position.size());
    const int64_t item = matrices.shape[0] == 1 ? 0 : batch;
    const double shift = matrices.at({item, component, rank});
    Coordinate result{shift, std::abs(shift)};
    for (int64_t column = 0; column < rank; ++column) {
        const double i = position[rank - 1 - column];
        const double base =
            sample.warp == CLRS_WARP_AFFINE ? normalised(sample, i, lengths[rank - 1 - column]) : i;
        const double factor = matrices.at({item, component, column});
        result.value += factor * base;
        result.magnitude += std::abs(factor * (sample.warp == CLRS_WARP_AFFINE ? 1 : base));
    }
    return result;
}

// Where w is 0, the pixel lies far above the source and far to its left.
Coordinate divided(Coordinate x, Coordinate w) {
    if (w.value == 0) {
        return {-0x1p24, 0x1p24};
    }
    const double value = x.value / w.value;
    return {value, std::isinf(w.value)
                       ? 0
                       : (x.magnitude + std::abs(value) * w.magnitude) / std::abs(w.value)};
}

double stored(const LazyArray& field, int64_t batch, const Index& position, int64_t component) {
    Index index{field.shape[0] == 1 ? 0 : batch};
    for (const int64_t i : position) {
        index.push_back(i);
    }
    index.push_back(component);
    return field.at(index);
}

Coordinate from_grid(const clrs_sample& sample, double g, int64_t length, size_t spatial_rank) {
    Coordinate result = in_pixels(sample, {g, std::abs(g)}, length);
    const double rounded = float_pixels(sample, float(g), length, spatial_rank);
    if (sample.arithmetic != CLRS_LIKE_EXACT && std::isfinite(rounded)) {
        result.value = rounded;
    }
    return result;
}

}  // namespace

std::vector<Coordinate> source_point(const clrs_sample& sample, const LazyArray& coordinates,
                                     const Shape& source, const Shape& destination,
                                     const Index& pixel, const std::vector<double>& moved_by) {
    const Index position(pixel.begin() + 2, pixel.end());
    Position exact(position.begin(), position.end());
    for (size_t axis = 0; axis < moved_by.size(); ++axis) {
        exact[axis] += moved_by[axis];
    }
    const Shape lengths(destination.begin() + 2, destination.end());
    std::vector<Coordinate> point;
    for (size_t axis = 0; axis < position.size(); ++axis) {
        const auto component = int64_t(position.size() - 1 - axis);
        const int64_t length = source[axis + 2];
        if (sample.warp == CLRS_WARP_GRID) {
            const double g = stored(coordinates, pixel[0], position, component);
            point.push_back(from_grid(sample, g, length, position.size()));
        } else if (sample.warp == CLRS_WARP_FLOW) {
            const double x =
                double(position[axis]) + stored(coordinates, pixel[0], position, component);
            point.push_back({x, std::abs(x)});
        } else {
            const auto row = [&](int64_t k) {
                return affine(sample, coordinates, pixel[0], k, exact, lengths);
            };
            const Coordinate x = row(component);
            point.push_back(sample.warp == CLRS_WARP_AFFINE        ? in_pixels(sample, x, length)
                            : sample.warp == CLRS_WARP_PERSPECTIVE ? divided(x, row(2))
                                                                   : x);
        }
    }
    return point;
}

double source_step(const clrs_sample& sample, const LazyArray& matrices, const Shape& source,
                   const Shape& destination, const Index& pixel, size_t axis) {
    constexpr double nudge = 1e-5;
    std::vector<double> moved_by(pixel.size() - 2);
    moved_by[axis] = nudge / 2;
    const auto after = source_point(sample, matrices, source, destination, pixel, moved_by);
    moved_by[axis] = -nudge / 2;
    const auto before = source_point(sample, matrices, source, destination, pixel, moved_by);
    double squares = 0;
    for (size_t k = 0; k < after.size(); ++k) {
        squares += std::pow(after[k].value - before[k].value, 2);
    }
    return std::sqrt(squares) / nudge;
}

Bounds affine_grid(const clrs_sample& sample, const Array& matrices, const Shape& grid,
                   double slack) {
    clrs_sample normalising = sample;
    normalising.warp = CLRS_WARP_AFFINE;
    const Shape lengths(grid.begin() + 1, grid.end() - 1);
    const LazyArray factors = as_lazy(matrices);
    Bounds result{Array(grid), Array(grid)};
    for_each_index(grid, [&](const Index& index) {
        const Position position(index.begin() + 1, index.end() - 1);
        const Coordinate g =
            affine(normalising, factors, index.front(), index.back(), position, lengths);
        result.low[index] = g.value - slack * FLT_EPSILON * g.magnitude;
        result.high[index] = g.value + slack * FLT_EPSILON * g.magnitude;
    });
    return result;
}

}  // namespace reference
