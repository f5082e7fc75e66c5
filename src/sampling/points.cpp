#include "sampling/points.hpp"

#include "common/failure.hpp"
#include "sampling/coordinates.hpp"
#include "sampling/turns.hpp"

namespace clrs {
namespace {

struct Line {
    double slope, intercept;
};

// From the destination's outer edge to the upright source's.
Line line_along(const clrs_resize& resize, const clrs_tensor& upright,
                const clrs_tensor& destination, int axis, bool reversed) {
    auto [request, placement] = read_axis(resize, upright, destination, axis);
    require(request.in > 0 && request.out > 0, "axis ", axis, " is empty, and has no points");
    // Flooring i / scale picks the pixel under the output's own edge, so edges meet.
    if (request.map == CLRS_MAP_ASYMMETRIC && !request.blends()) {
        request.map = CLRS_MAP_HALF_PIXEL;
    }
    const ExactLine centres = exact_map(request);
    const double slope = centres.rounded(1) - centres.rounded(0);
    const double intercept = centres.rounded(0) + 0.5 +
                             static_cast<double>(placement.source_start) -
                             slope * (0.5 + static_cast<double>(placement.target_start));
    return reversed ? Line{-slope, static_cast<double>(upright.shape[axis]) - intercept}
                    : Line{slope, intercept};
}

}  // namespace

void map_points_back(const clrs_resize& resize, const clrs_tensor& source,
                     const clrs_tensor& destination, size_t count, float* points) {
    require(source.rank >= 2 && source.rank == destination.rank, "source.rank is ", source.rank,
            " and destination.rank is ", destination.rank, "; points need the same, of 2 or more");
    const Turn turn(resize, source);
    const clrs_tensor upright = with_upright_shape(resize, source);
    const Line x = line_along(resize, upright, destination, source.rank - 1, turn.reverses_x);
    const Line y = line_along(resize, upright, destination, source.rank - 2, turn.reverses_y);
    for (float* point = points; point != points + 2 * count; point += 2) {
        point[0] = static_cast<float>(x.slope * point[0] + x.intercept);
        point[1] = static_cast<float>(y.slope * point[1] + y.intercept);
        if (turn.swaps) {
            std::swap(point[0], point[1]);
        }
    }
}

}  // namespace clrs
