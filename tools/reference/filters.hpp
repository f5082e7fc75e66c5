// Weights at a signed distance from the point that is sampled.
#pragma once

#include <algorithm>
#include <cmath>

namespace reference {

inline double triangle(double distance) {
    return std::max(0.0, 1 - std::abs(distance));
}

inline double cubic(double distance, double a) {
    const double d = std::abs(distance);
    if (d < 1) {
        return (a + 2) * d * d * d - (a + 3) * d * d + 1;
    }
    return d < 2 ? a * (d - 1) * (d - 2) * (d - 2) : 0;
}

inline double lanczos(double distance, int lobes) {
    const double angle = std::acos(-1.0) * distance;
    if (distance == 0) {
        return 1;
    }
    if (std::abs(distance) >= lobes) {
        return 0;
    }
    return std::sin(angle) / angle * std::sin(angle / lobes) / (angle / lobes);
}

}  // namespace reference
