// Resizes as ggml and MNN ask for them.
#include "ops/cases.hpp"

namespace resize_hosts_test {

using namespace cases;

namespace {

// The preset scales the two outer axes as well, always by nearest.
Resize ggml_upscale(clrs_mode mode, uint32_t flags = 0) {
    return Resize(CLRS_LIKE_GGML, mode, flags, mode == CLRS_MODE_NEAREST ? 0b1111 : CLRS_AXES_2D);
}

const std::vector<Shapes> ggml_shapes{{{11, 7, 5, 2}, {13, 11, 7, 5}},
                                      {{13, 11, 7, 5}, {11, 7, 5, 2}},
                                      {{2, 2, 4, 8}, {4, 6, 8, 32}},
                                      {{1, 3, 9, 10}, {1, 3, 27, 50}}};

Resize mnn_nearest(const Shapes& shapes, bool half_pixel, clrs_rounding rounding) {
    Resize resize(CLRS_LIKE_MNN, CLRS_MODE_NEAREST, 0, spatial_axes(shapes.from));
    for (size_t axis = 2; axis < shapes.from.size(); ++axis) {
        const float step = float(shapes.from[axis]) / float(shapes.to[axis]);
        resize.map[axis] = CLRS_MAP_STEP_OFFSET;
        resize.rounding[axis] = rounding;
        resize.step[axis] = step;
        resize.offset[axis] = half_pixel ? 0.5F * step - 0.5F : 0;
    }
    return resize;
}

}  // namespace

TEST_CASE("ggml scales all four axes, of permuted views too", "[resize]") {
    const Form source = viewed(f32, EACH(0, transposed));
    for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}) {
        expect_resizes(ggml_upscale(mode), {source, f32}, ggml_shapes);
        expect_resizes(ggml_upscale(mode, CLRS_ALIGN_CORNERS), {source, f32}, ggml_shapes);
    }
    expect_resizes(ggml_upscale(CLRS_MODE_LINEAR, CLRS_ANTIALIAS), {source, f32}, ggml_shapes);
}

TEST_CASE("ggml's bilinear takes any pixel offset and the caller's scales", "[resize]") {
    Resize resize(CLRS_LIKE_GGML, CLRS_MODE_LINEAR);
    for (const double offset : {0.0, 0.25, 0.5, 1.0}) {
        CAPTURE(offset);
        on_every_axis(resize.map, CLRS_MAP_PIXEL_OFFSET);
        on_every_axis(resize.offset, offset);
        resize.has_scale[2] = resize.has_scale[3] = offset < 0.5 ? 1 : 0;
        resize.scale[2] = 1.7F;
        resize.scale[3] = 0.6F;
        expect_resizes(resize, {f32, f32},
                       {{{1, 2, 10, 30}, {1, 2, 17, 18}}, {{1, 2, 6, 5}, {1, 2, 14, 9}}});
    }
}

TEST_CASE("MNN's nearest takes a step and an offset, floored or rounded", "[resize][image]") {
    const Form form = GENERATE(as<Form>{}, f16_image, Form{CLRS_F16, CLRS_LAYOUT_MNN_BUFFER}, f32);
    const std::vector<Shapes> table{{{2, 5, 4, 6}, {2, 5, 8, 12}},
                                    {{1, 3, 26, 14}, {1, 3, 22, 33}},
                                    {{3, 9, 20, 41}, {3, 9, 6, 82}},
                                    {{2, 5, 3, 4, 7}, {2, 5, 7, 9, 4}}};
    for (const Shapes& shapes : table) {
        for (const clrs_rounding rounding : {CLRS_ROUND_FLOOR, CLRS_ROUND_HALF_UP}) {
            expect_resize(mnn_nearest(shapes, false, rounding), {form, form}, shapes);
            expect_resize(mnn_nearest(shapes, true, rounding), {form, form}, shapes);
        }
    }
}

TEST_CASE("a step and an offset that leave the source are clamped", "[resize][image]") {
    const Shapes shapes{{2, 5, 6, 7}, {2, 5, 13, 15}};
    Resize resize = mnn_nearest(shapes, false, CLRS_ROUND_HALF_UP);
    resize.filter[2] = resize.filter[3] = EACH(CLRS_FILTER_NEAREST, CLRS_FILTER_LINEAR);
    for (const double step : {0.3, 1.25}) {
        for (const double offset : {-3.4, 4.501, 1e6}) {
            on_every_axis(resize.step, step);
            on_every_axis(resize.offset, offset);
            expect_resize(resize, {f16_image, f16_image}, shapes);
        }
    }
}

}  // namespace resize_hosts_test
