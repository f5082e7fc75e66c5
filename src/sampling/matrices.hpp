// Matrices from destination pixels to a region of the source, as the header describes them.
#pragma once

#include <array>
#include <cstdint>

namespace clrs {

std::array<float, 9> matrix_from_corners(const double* corners, int64_t width, int64_t height);
std::array<float, 6> matrix_from_rotated_box(const double* box, int64_t width, int64_t height);

}  // namespace clrs
