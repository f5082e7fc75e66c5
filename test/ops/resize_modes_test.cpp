// Every field that shapes an axis's table, on plain float32 tensors.
#include "ops/cases.hpp"
#include "ops/presets.hpp"
#include "reference/resize.hpp"

#include <array>
#include <cmath>

namespace resize_modes_test {

using namespace cases;

namespace {

constexpr Forms plain{f32, f32};

const std::vector<Shapes> planes{
    {{2, 3, 8, 16}, {2, 3, 16, 32}},  {{1, 2, 7, 9}, {1, 2, 17, 37}},
    {{1, 2, 26, 41}, {1, 2, 22, 14}}, {{1, 1, 14, 5}, {1, 1, 2, 23}},
    {{1, 2, 1, 1}, {1, 2, 3, 5}},     {{1, 2, 6, 7}, {1, 2, 1, 1}},
    {{1, 1, 9, 11}, {1, 1, 9, 11}},   {{1, 1, 37, 150}, {1, 1, 71, 301}}};

constexpr clrs_mode nearest = CLRS_MODE_NEAREST;
constexpr clrs_mode linear = CLRS_MODE_LINEAR;
constexpr clrs_mode cubic = CLRS_MODE_CUBIC;
constexpr clrs_mode lanczos = CLRS_MODE_LANCZOS;

const std::vector<clrs_map> maps{
    CLRS_MAP_HALF_PIXEL,           CLRS_MAP_ASYMMETRIC, CLRS_MAP_PYTORCH_HALF_PIXEL,
    CLRS_MAP_HALF_PIXEL_SYMMETRIC, CLRS_MAP_CORNERS,    CLRS_MAP_CORNERS_FRACTIONAL};

}  // namespace

TEST_CASE("every preset resizes planes", "[resize]") {
    for (const Preset& preset : resize_presets()) {
        CAPTURE(preset.like, preset.mode, preset.flags);
        expect_resizes(preset.resize(), plain, planes);
    }
}

TEST_CASE("nearest takes every map and rounding", "[resize]") {
    Resize resize(EACH(CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME), nearest);
    for (const clrs_map map : maps) {
        for (const clrs_rounding rounding :
             {CLRS_ROUND_FLOOR, CLRS_ROUND_CEIL, CLRS_ROUND_HALF_UP, CLRS_ROUND_HALF_DOWN}) {
            on_every_axis(resize.map, map);
            on_every_axis(resize.rounding, rounding);
            expect_resizes(resize, plain, planes);
        }
    }
}

TEST_CASE("a given scale replaces the ratio of the lengths", "[resize]") {
    const clrs_framework like = EACH(CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME);
    const Operand source(f32, {1, 2, 11, 19});
    for (const clrs_mode mode : {nearest, linear, cubic}) {
        for (const clrs_map map : maps) {
            Resize resize(like, mode);
            on_every_axis(resize.map, map);
            const Shape shape = resize.by_scales(source.tensor, CLRS_AXES_2D, {0.625, 2.375});
            CHECK(shape == Shape{1, 2, 6, 45});
            expect_resize(resize, source, {f32, shape});
        }
    }
}

TEST_CASE("cubic and Lanczos take their parameters at both kinds of edge", "[resize]") {
    for (const clrs_edge edge : {CLRS_EDGE_CLAMP, CLRS_EDGE_RENORMALIZE}) {
        Resize resize(CLRS_LIKE_EXACT, cubic);
        resize.edge = edge;
        for (const double coefficient : {0.0, -0.6, -1.0}) {
            resize.cubic_coefficient = coefficient;
            expect_resizes(resize, plain, planes);
        }
        resize.filter[2] = resize.filter[3] = CLRS_FILTER_LANCZOS;
        for (const int lobes : {2, 5}) {
            resize.lanczos_lobes = lobes;
            expect_resizes(resize, plain, planes);
        }
    }
}

TEST_CASE("a region of interest is filled where it leaves the source", "[resize]") {
    Resize resize(EACH(CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME), EACH(nearest, linear));
    on_every_axis(resize.map, CLRS_MAP_CROP);
    resize.fill = 10;
    using Region = std::array<double, 4>;
    for (const Region& roi : {Region{0.25, 0.75, 0.125, 0.5}, Region{-0.25, 1.25, 0.5, 1.75},
                              Region{1, 0, 1.125, -0.125}, Region{2, 3, 0, 1}}) {
        CAPTURE(roi);
        resize.roi_start[2] = roi[0];
        resize.roi_end[2] = roi[1];
        resize.roi_start[3] = roi[2];
        resize.roi_end[3] = roi[3];
        expect_resizes(resize, plain,
                       {{{1, 2, 9, 12}, {1, 2, 17, 33}},
                        {{1, 2, 9, 9}, {1, 2, 9, 9}},
                        {{1, 2, 9, 12}, {1, 2, 1, 5}}});
    }
}

TEST_CASE("lines and volumes resize like planes", "[resize]") {
    const std::vector<Shapes> table{{{2, 3, 17}, {2, 3, 40}},
                                    {{1, 2, 101}, {1, 2, 13}},
                                    {{2, 2, 3, 4, 8}, {2, 2, 6, 8, 16}},
                                    {{1, 2, 9, 5, 12}, {1, 2, 4, 11, 7}},
                                    {{1, 1, 1, 5, 6}, {1, 1, 3, 1, 13}}};
    const std::vector<Preset> filters{
        {CLRS_LIKE_TORCH, nearest},        {CLRS_LIKE_TORCH, linear},
        {CLRS_LIKE_TORCH, CLRS_MODE_AREA}, {CLRS_LIKE_TORCH, linear, CLRS_ALIGN_CORNERS},
        {CLRS_LIKE_EXACT, cubic},          {CLRS_LIKE_EXACT, lanczos, CLRS_ANTIALIAS}};
    for (const Preset& preset : filters) {
        for (const Shapes& shapes : table) {
            const Resize resize(preset.like, preset.mode, preset.flags, spatial_axes(shapes.from));
            expect_resize(resize, plain, shapes);
        }
    }
}

TEST_CASE("any axes of any rank can be resized", "[resize]") {
    const clrs_mode mode = EACH(nearest, linear);
    const auto on = [&](uint32_t axes) { return Resize(CLRS_LIKE_EXACT, mode, 0, axes); };
    expect_resize(on(0b1), plain, {{9}, {31}});
    expect_resize(on(0b11), plain, {{5, 9}, {12, 20}});
    expect_resize(on(0b0110), plain, {{2, 5, 7, 3}, {2, 11, 9, 3}});
    expect_resize(on(0b1001), plain, {{3, 2, 4, 9}, {5, 2, 4, 14}});
    expect_resize(on(0b0100), plain, {{1, 2, 6, 19}, {1, 2, 13, 19}});
    expect_resize(on(0b10101), plain, {{2, 2, 3, 2, 5}, {3, 2, 7, 2, 9}});
}

TEST_CASE("each axis has its own filter and map", "[resize]") {
    Resize resize(CLRS_LIKE_EXACT, linear);
    resize.filter[1] = CLRS_FILTER_NEAREST;
    resize.filter[2] = EACH(CLRS_FILTER_NEAREST, CLRS_FILTER_CUBIC, CLRS_FILTER_AREA);
    resize.map[3] = CLRS_MAP_CORNERS;
    expect_resizes(resize, plain, {{{1, 3, 9, 8}, {1, 5, 20, 19}}, {{2, 4, 31, 8}, {2, 2, 5, 21}}});
}

TEST_CASE("antialiasing holds at 1000 to 1", "[resize]") {
    const clrs_mode mode = EACH(linear, lanczos, CLRS_MODE_AREA);
    const Resize resize(CLRS_LIKE_EXACT, mode, mode == CLRS_MODE_AREA ? 0 : CLRS_ANTIALIAS);
    expect_resizes(resize, plain,
                   {{{1, 2, 5, 3000}, {1, 2, 9, 3}},
                    {{1, 2, 3000, 5}, {1, 2, 3, 9}},
                    {{1, 1, 1000, 1000}, {1, 1, 1, 1}}});
}

TEST_CASE("a single long line has a table of its own form", "[resize][any-class]") {
    // It runs backwards, and leaves the source at one end and the destination at the other.
    Resize resize(CLRS_LIKE_ONNXRUNTIME, linear, 0, 0b1);
    resize.map[0] = CLRS_MAP_CROP;
    resize.roi_start[0] = 1.125;
    resize.roi_end[0] = 0.25;
    resize.source_start[0] = 7;
    resize.target_start[0] = 5;
    resize.fill = 3;
    const Shapes shapes{{3'000'000}, {(1 << 21) + 21}};
    std::vector<float> source(shapes.from[0]);
    for (size_t i = 0; i < source.size(); ++i) {
        source[i] = i % 1009 == 0 ? HUGE_VALF : float(i % 13);
    }
    std::vector<float> found(shapes.to[0]);
    const clresample::Plan plan =
        runtime().plan(resize, Operand(f32, shapes.from).tensor, Operand(f32, shapes.to).tensor);
    CHECK_THAT(plan.kernels().at(0).options, Mentions("LONG_X=1"));
    plan.run({source.data(), 4 * source.size(), found.data(), 4 * found.size()});

    const auto element = [&](const reference::Index& index) { return source[index[0]]; };
    const auto right =
        reference::resize(resize, reference::LazyArray{shapes.from, element}, CLRS_F32, shapes.to);
    int64_t wrong = 0;
    for (int64_t i = 0; i < shapes.to[0]; i += i < 64 || i > shapes.to[0] - 128 ? 1 : 37) {
        const double value = right.at({i});
        wrong += int(found[i] != value && !(std::abs(found[i] - value) < 1e-5));
    }
    CHECK(wrong == 0);
}

}  // namespace resize_modes_test
