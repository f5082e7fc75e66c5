#include "sampling/matrices.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"

#include <cmath>

namespace clrs {
namespace {

// In homogeneous coordinates.
struct Point {
    double x, y, w;
};

// Twice the area of the triangle, with the sign of its sense.
double turn(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void check_values(const char* name, const double* values, int count) {
    for (int k = 0; k < count; ++k) {
        check_float32({name, k}, values[k]);
    }
}

// `origin + u * across + v * down` is the region, for u and v from 0 to 1. Both sides of the matrix
// count from the centre of the first pixel instead.
template <size_t count>
std::array<float, count> in_pixels(const Point& origin, const Point& across, const Point& down,
                                   int64_t width, int64_t height) {
    require(width > 0 && height > 0, "width and height are ", width, " and ", height,
            ": they must be positive");
    std::array<float, count> matrix{};
    const std::array<std::array<double, 3>, 3> rows{{
        {across.x - across.w / 2, down.x - down.w / 2, origin.x - origin.w / 2},
        {across.y - across.w / 2, down.y - down.w / 2, origin.y - origin.w / 2},
        {across.w, down.w, origin.w},
    }};
    for (size_t k = 0; k < count; ++k) {
        const std::array<double, 3>& row = rows.at(k / 3);
        const double x = row[0] / static_cast<double>(width);
        const double y = row[1] / static_cast<double>(height);
        const double element = std::array{x, y, row[2] + (x + y) / 2}.at(k % 3);
        check_float32({"matrix", static_cast<int64_t>(k)}, element);
        matrix[k] = static_cast<float>(element);
    }
    return matrix;
}

}  // namespace

std::array<float, 9> matrix_from_corners(const double* corners, int64_t width, int64_t height) {
    check_values("corners", corners, 8);
    const Point a{corners[0], corners[1], 1}, b{corners[2], corners[3], 1};
    const Point c{corners[4], corners[5], 1}, d{corners[6], corners[7], 1};
    // A corner's w is the area of the triangle that the other three make.
    const double at_a = turn(b, c, d);
    require(at_a * turn(c, d, a) > 0 && at_a * turn(d, a, b) > 0 && at_a * turn(a, b, c) > 0,
            "the corners must go round a convex quadrilateral, with no three on a line");
    const auto from_a = [&](const Point& to, double w) {
        return Point{w * to.x - a.x, w * to.y - a.y, w - 1};
    };
    return in_pixels<9>(a, from_a(b, turn(c, d, a) / at_a), from_a(d, turn(a, b, c) / at_a), width,
                        height);
}

std::array<float, 6> matrix_from_rotated_box(const double* box, int64_t width, int64_t height) {
    check_values("box", box, 5);
    const double cosine = std::cos(box[4]);
    const double sine = std::sin(box[4]);
    const Point across{box[2] * cosine, box[2] * sine, 0};
    const Point down{-box[3] * sine, box[3] * cosine, 0};
    return in_pixels<6>({box[0] - (across.x + down.x) / 2, box[1] - (across.y + down.y) / 2, 1},
                        across, down, width, height);
}

}  // namespace clrs
