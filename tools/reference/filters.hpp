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
    if (std::abs(distance) >= lobes || distance == std::floor(distance)) {
        return 0;
    }
    return std::sin(angle) / angle * std::sin(angle / lobes) / (angle / lobes);
}

inline double hamming(double distance) {
    const double angle = std::acos(-1.0) * distance;
    if (distance == 0) {
        return 1;
    }
    return std::abs(distance) < 1 ? std::sin(angle) / angle * (0.54F + 0.46F * std::cos(angle)) : 0;
}

inline double mitchell(double distance) {
    constexpr double b = 1.0 / 3;
    constexpr double c = 1.0 / 3;
    const double d = std::abs(distance);
    if (d < 1) {
        return ((12 - 9 * b - 6 * c) * d * d * d + (12 * b + 6 * c - 18) * d * d + 6 - 2 * b) / 6;
    }
    const double outer = -(b + 6 * c) * d * d * d + (6 * b + 30 * c) * d * d -
                         (12 * b + 48 * c) * d + 8 * b + 24 * c;
    return d < 2 ? outer / 6 : 0;
}

}  // namespace reference
