// The tuning records in 0.1.0/, each with a request of its kind.
#pragma once

#include "ops/cases.hpp"

#include <functional>

namespace releases {

using namespace cases;
using Request = std::function<clresample::Plan(const clresample::Runtime&)>;

struct Record {
    std::string kind;
    // As stored. Its other fields are in no kernel's options on the imagined device.
    int group;
    int rows;
    int elements;
    Request request;

    [[nodiscard]] std::string kernel() const { return kind.substr(0, kind.find(' ')); }
};

inline Request resizing(const Resize& resize, const Form& form, const Shape& from,
                        const Shape& to) {
    return [=](const clresample::Runtime& runtime) {
        return runtime.plan(resize, Operand(form, from).tensor, Operand(form, to).tensor);
    };
}

inline Request sampling(clrs_mode mode, const Form& form, const Shape& from, const Shape& to) {
    return [=](const clresample::Runtime& runtime) {
        const clresample::Tensor grid(CLRS_F32, coordinates_shape(CLRS_WARP_GRID, to, to[0]));
        return runtime.plan(Sample(CLRS_LIKE_TORCH, mode), Operand(form, from).tensor, grid,
                            Operand(form, to).tensor);
    };
}

inline std::vector<Record> records_of_0_1_0() {
    const Resize nearest(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const Resize cubic(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC);
    const Resize trilinear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, CLRS_AXES_3D);
    const Resize wide(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
    const Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    const Shape small{1, 16, 64, 128};
    const Shape large{1, 16, 128, 256};
    const Shape picture{1, 3, 360, 640};
    const Shape volume{1, 2, 8, 16, 32};
    const Request affine_grid = [](const clresample::Runtime& runtime) {
        return runtime.plan_affine_grid(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR),
                                        clresample::Tensor(CLRS_F32, {1, 2, 3}),
                                        clresample::Tensor(CLRS_F32, {1, 9, 37, 2}));
    };
    constexpr clrs_mode two_taps = CLRS_MODE_LINEAR;
    return {
        {"affine_grid", 16, 2, 2, affine_grid},
        {"upscale planar 4-byte up", 32, 2, 2, resizing(nearest, f32, small, large)},
        {"upscale vector 2-byte up", 16, 5, 8, resizing(nearest, f16_nhwc, small, large)},
        {"upscale image 2-byte up", 128, 6, 8, resizing(nearest, f16_image, small, large)},
        {"interp planar 4-byte up 2-tap", 32, 4, 2, resizing(linear, f32, small, large)},
        {"interp planar 2-byte down 2-tap", 16, 5, 2, resizing(linear, f16, large, small)},
        {"interp planar 4-byte up 4-tap", 128, 7, 2, resizing(cubic, f32, small, large)},
        {"interp vector 2-byte up 2-tap", 32, 2, 8, resizing(linear, f16_nhwc, small, large)},
        {"interp image 2-byte up 2-tap", 16, 4, 8, resizing(linear, f16_image, small, large)},
        {"interp interleaved 1-byte down 2-tap", 32, 5, 8,
         resizing(linear, u8_nhwc, picture, {1, 3, 160, 284})},
        {"interp planar 4-byte up 2-tap 3-d", 16, 2, 2,
         resizing(trilinear, f32, volume, {1, 2, 16, 32, 64})},
        {"convolve 4-byte", 64, 2, 2, resizing(wide, f32, large, {1, 16, 40, 80})},
        {"convolve_fixed", 32, 8, 1, resizing(pillow, u8_nhwc, picture, {1, 3, 112, 199})},
        {"convolve_fixed few-tiles", 128, 8, 1,
         resizing(pillow, u8_nhwc, {1, 3, 90, 160}, {1, 3, 40, 70})},
        {"convolve_fixed steep", 16, 8, 4, resizing(pillow, u8_nhwc, picture, {1, 3, 20, 35})},
        {"grid_patch 4-byte 2-tap", 128, 2, 4, sampling(two_taps, f32, small, small)},
        {"grid_sample planar 4-byte 2-tap", 32, 2, 2,
         sampling(two_taps, f32, large, {1, 16, 20, 20})},
        {"grid_sample planar few-channel 2-byte 4-tap", 16, 2, 1,
         sampling(CLRS_MODE_CUBIC, f16, picture, picture)},
        {"grid_sample planar few-channel 4-byte 2-tap 3-d", 128, 2, 1,
         sampling(two_taps, f32, volume, volume)},
        {"grid_sample vector 2-byte 2-tap", 32, 2, 16, sampling(two_taps, f16_nhwc, small, small)},
        {"grid_sample image 2-byte 1-tap", 16, 2, 8,
         sampling(CLRS_MODE_NEAREST, f16_image, small, small)},
        {"grid_sample staged 4-byte 2-tap", 128, 4, 2,
         sampling(two_taps, f32, {1, 8, 20, 30}, {1, 8, 900, 4})},
        {"cpu_resize columns", 2, 2, 2, resizing(linear, f32, small, large)},
        {"cpu_resize channels", 4, 2, 2, resizing(linear, f32_nhwc, small, large)},
        {"cpu_resize rows", 8, 2, 2, resizing(wide, f32, large, {1, 16, 16, 12})},
        {"cpu_sample planar", 2, 2, 2, sampling(two_taps, f32, small, small)},
        {"cpu_sample interleaved", 4, 2, 2, sampling(two_taps, f32_nhwc, small, small)}};
}

}  // namespace releases
