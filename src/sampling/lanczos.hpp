// The Lanczos kernel. Its sines are most of the time that planning takes, so it has a quick form.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace clrs {

constexpr double pi = 3.14159265358979323846;

inline double sinc(double t) {
    if (t == std::trunc(t)) {
        return t == 0 ? 1 : 0;
    }
    return std::sin(t * pi) / (t * pi);
}

inline double lanczos(double t, int lobes) {
    return std::abs(t) < lobes ? sinc(t) * sinc(t / lobes) : 0;
}

// Of sin(pi * r) / (pi * r), in powers of r * r.
constexpr std::array<double, 10> sinc_series = [] {
    std::array<double, 10> terms{1};
    for (size_t n = 1; n < terms.size(); ++n) {
        terms[n] = terms[n - 1] * -pi * pi / static_cast<double>(2 * n * (2 * n + 1));
    }
    return terms;
}();

// sin(pi * r) / pi, for r within a half of zero. Terms go in pairs, so that few wait for others.
inline double quick_sine(double r) {
    const double square = r * r;
    const double fourth = square * square;
    const auto pair = [=](size_t n) { return sinc_series[n] + sinc_series[n + 1] * square; };
    return r * (pair(0) + fourth * pair(2) +
                fourth * fourth * (pair(4) + fourth * (pair(6) + fourth * pair(8))));
}

constexpr double quick_lanczos_error = 0x1p-47;

// Within quick_lanczos_error of lanczos, and zero exactly where that is.
inline double quick_lanczos(double t, double lobes) {
    constexpr double next_to_zero = 1e-100;  // spares a branch for 0 / 0
    const double distance = std::min(std::abs(t) + next_to_zero, lobes);
    const double part = distance / lobes;
    // The sine is odd about each whole number, and even about each half.
    const double turn = distance - ((static_cast<int>(distance) + 1) & ~1);
    const double folded = std::min(std::abs(turn), 1 - std::abs(turn));
    return std::copysign(quick_sine(folded), turn) * quick_sine(std::min(part, 1 - part)) /
           (distance * part);
}

}  // namespace clrs
