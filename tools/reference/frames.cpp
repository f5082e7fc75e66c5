#include "reference/frames.hpp"

#include <algorithm>

namespace reference {
namespace {

using Rgb = std::array<double, 3>;

Rgb by_the_standard(const clrs_tensor& frame, int y, int u, int v) {
    constexpr std::array red_weights{0.299, 0.2126, 0.2627};
    constexpr std::array blue_weights{0.114, 0.0722, 0.0593};
    const double kr = red_weights.at(frame.yuv_matrix);
    const double kb = blue_weights.at(frame.yuv_matrix);
    const bool deep = frame.type == CLRS_U16;
    const bool full = frame.yuv_full_range != 0;
    const auto level = [&](int sample) { return deep ? (sample >> 6) / 4.0 : sample; };
    const double top = deep ? 255.75 : 255;
    const double luma = full ? level(y) / top : (level(y) - 16) / 219;
    const double pb = (level(u) - 128) / (full ? top : 224);
    const double pr = (level(v) - 128) / (full ? top : 224);
    const double red = luma + 2 * (1 - kr) * pr;
    const double blue = luma + 2 * (1 - kb) * pb;
    const double green = (luma - kr * red - kb * blue) / (1 - kr - kb);
    const double white = deep ? 65535 : 255;
    return {white * red, white * green, white * blue};
}

Rgb by_opencv(int y, int u, int v) {
    const int luma = std::max(0, y - 16) * 1220542 + (1 << 19);
    const auto whole = [&](int chroma) { return static_cast<double>((luma + chroma) >> 20); };
    return {whole(1673527 * v), whole(-852492 * v - 409993 * u), whole(2116026 * u)};
}

Rgb by_libyuv(const clrs_tensor& frame, int y, int u, int v) {
    constexpr std::array<std::array<int, 6>, 6> rows{{{18997, -1160, 128, 25, 52, 102},
                                                      {18997, -1160, 128, 14, 34, 115},
                                                      {19003, -1160, 128, 12, 42, 107},
                                                      {16320, 32, 113, 22, 46, 90},
                                                      {16320, 32, 119, 12, 30, 101},
                                                      {16320, 32, 120, 11, 37, 94}}};
    const auto [yg, yb, ub, ug, vg, vr] = rows.at(frame.yuv_matrix + 3 * frame.yuv_full_range);
    const int luma = ((y * 257 * yg) >> 16) + yb;
    const auto whole = [&](int chroma) { return static_cast<double>((luma + chroma) >> 6); };
    return {whole(vr * v), whole(-ug * u - vg * v), whole(ub * u)};
}

}  // namespace

Rgb rgb_of(const clrs_tensor& frame, int y, int u, int v) {
    Rgb rgb = frame.yuv_arithmetic == CLRS_YUV_OPENCV   ? by_opencv(y, u - 128, v - 128)
              : frame.yuv_arithmetic == CLRS_YUV_LIBYUV ? by_libyuv(frame, y, u - 128, v - 128)
                                                        : by_the_standard(frame, y, u, v);
    for (double& value : rgb) {
        value = std::clamp(value, 0.0, frame.type == CLRS_U16 ? 65535.0 : 255.0);
    }
    return rgb;
}

int64_t sample_position(const clrs_tensor& frame, int plane, int64_t item, int64_t y, int64_t x) {
    const bool own_rows = plane == 0 || frame.pixel_format == CLRS_PIXELS_YUYV ||
                          frame.pixel_format == CLRS_PIXELS_UYVY;
    const clrs_plane& p = frame.planes[plane];
    return p.offset + item * p.batch_stride + (own_rows ? y : y / 2) * p.row_stride +
           (plane == 0 ? x : x / 2) * p.pixel_stride;
}

}  // namespace reference
