// Each of these has gone wrong in some shipped library.
#include "ops/cases.hpp"

#include <cmath>

namespace known_answers_test {

using namespace cases;
using Values = std::vector<double>;

namespace {

Values resized_ramp(const clrs_resize& resize, int64_t from, int64_t to) {
    const Operand source(f32, {1, 1, 1, from}, ramp(from));
    return expect_resize(resize, source, {f32, {1, 1, 1, to}}).values;
}

Resize nearest(clrs_framework like, clrs_map map, clrs_rounding rounding) {
    Resize resize(like, CLRS_MODE_NEAREST);
    on_every_axis(resize.map, map);
    on_every_axis(resize.rounding, rounding);
    return resize;
}

double floored_pick(clrs_framework like, int64_t from, int64_t to, size_t output) {
    return resized_ramp(nearest(like, CLRS_MAP_ASYMMETRIC, CLRS_ROUND_FLOOR), from, to).at(output);
}

void check_close(const Values& actual, const Values& expected, double tolerance) {
    REQUIRE(actual.size() == expected.size());
    for (size_t i = 0; i < actual.size(); ++i) {
        CAPTURE(i, actual[i], expected[i]);
        CHECK(std::abs(actual[i] - expected[i]) <= tolerance);
    }
}

Values sampled_row(const Sample& sample, double x) {
    return expect_sample(sample, {f32, {1, 1, 1, 4}, {10, 20, 30, 40}}, {f32, {1, 1, 1, 2}, {x, 0}},
                         {f32, {1, 1, 1, 1}})
        .values;
}

}  // namespace

TEST_CASE("3-D nearest writes every texel of a batch in an image", "[known][image]") {
    Resize resize(CLRS_LIKE_MNN, CLRS_MODE_NEAREST, 0, CLRS_AXES_3D);
    on_every_axis(resize.map, CLRS_MAP_HALF_PIXEL);
    on_every_axis(resize.rounding, CLRS_ROUND_HALF_UP);
    const Outcome outcome =
        expect_resize(resize, {f16_image, {2, 1, 2, 2, 3}, ramp(24)}, {f16_image, {2, 1, 4, 4, 6}});
    for (const double value : ramp(24)) {
        CHECK(std::count(outcome.values.begin(), outcome.values.end(), value) == 8);
    }
}

TEST_CASE("nearest picks each framework's own pixel", "[known]") {
    CHECK(floored_pick(CLRS_LIKE_EXACT, 14, 2, 1) == 7);
    CHECK(floored_pick(CLRS_LIKE_TORCH, 14, 2, 1) == 7);
    CHECK(floored_pick(CLRS_LIKE_GGML, 14, 2, 1) == 6);
    CHECK(floored_pick(CLRS_LIKE_ONNXRUNTIME, 14, 2, 1) == 6);

    CHECK(floored_pick(CLRS_LIKE_EXACT, 26, 22, 11) == 13);
    CHECK(floored_pick(CLRS_LIKE_GGML, 26, 22, 11) == 13);
    CHECK(floored_pick(CLRS_LIKE_TORCH, 26, 22, 11) == 12);

    const auto half_pixel = [](clrs_framework like, clrs_rounding ties) {
        return nearest(like, CLRS_MAP_HALF_PIXEL, ties);
    };
    CHECK(resized_ramp(half_pixel(CLRS_LIKE_EXACT, CLRS_ROUND_HALF_UP), 20, 6).at(4) == 15);
    CHECK(resized_ramp(half_pixel(CLRS_LIKE_EXACT, CLRS_ROUND_HALF_DOWN), 513, 1025).at(513) ==
          257);
    CHECK(resized_ramp(half_pixel(CLRS_LIKE_MNN, CLRS_ROUND_HALF_DOWN), 513, 1025).at(513) == 256);
}

TEST_CASE("nearest 214 to 428 doubles every pixel", "[known]") {
    Values doubled = ramp(428);
    for (double& value : doubled) {
        value = std::floor(value / 2);
    }
    for (clrs_framework like = CLRS_LIKE_EXACT; like <= CLRS_LIKE_PILLOW; ++like) {
        CAPTURE(like);
        CHECK(resized_ramp(Resize(like, CLRS_MODE_NEAREST), 214, 428) == doubled);
    }
}

TEST_CASE("ggml aligns the corners of nearest too", "[known]") {
    const Resize resize(CLRS_LIKE_GGML, CLRS_MODE_NEAREST, CLRS_ALIGN_CORNERS);
    CHECK(resized_ramp(resize, 3, 6) == Values{0, 0, 0, 1, 1, 2});
}

TEST_CASE("aligning corners to length 1 gives the first pixel", "[known]") {
    const clrs_framework like = EACH(CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME, CLRS_LIKE_TORCH,
                                     CLRS_LIKE_TFLITE, CLRS_LIKE_GGML, CLRS_LIKE_MNN);
    const Resize resize(like, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS);
    CHECK(expect_resize(resize, {f32, {1, 1, 2, 3}, {7, 1, 2, 3, 4, 5}}, {f32, {1, 1, 1, 1}})
              .values == Values{7});
}

TEST_CASE("antialiasing renormalises at the edges", "[known]") {
    const Resize resize(EACH(CLRS_LIKE_EXACT, CLRS_LIKE_TORCH, CLRS_LIKE_GGML), CLRS_MODE_LINEAR,
                        CLRS_ANTIALIAS);
    check_close(resized_ramp(resize, 8, 3), {1.10526, 3.5, 5.89474}, 1e-5);
    check_close(expect_resize(resize, {f32, {1, 1, 4, 2}, ramp(8)}, {f32, {1, 1, 2, 1}}).values,
                {1.929, 5.071}, 5e-4);
    const Operand ones(f32, {1, 1, 941, 941}, Values(941 * 941, 1));
    check_close(expect_resize(resize, ones, {f32, {1, 1, 10, 10}}).values, Values(100, 1), 1e-6);
}

TEST_CASE("a scale of 1.5 is not 7 / 5", "[known]") {
    Resize resize(EACH(CLRS_LIKE_EXACT, CLRS_LIKE_TORCH, CLRS_LIKE_ONNXRUNTIME), CLRS_MODE_LINEAR);
    check_close({resized_ramp(resize, 5, 7).at(1)}, {0.571}, 5e-4);
    resize.has_scale[3] = 1;
    resize.scale[3] = 1.5;
    check_close({resized_ramp(resize, 5, 7).at(1)}, {0.5}, 1e-6);
}

TEST_CASE("16-bit white stays white at an odd width", "[known]") {
    const Form u16{CLRS_U16, nchw};
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const Operand white(u16, {1, 1, 3, 37}, Values(111, 65535));
    CHECK(expect_resize(resize, white, {u16, {1, 1, 7, 101}}).values == Values(707, 65535));
}

TEST_CASE("grid sample pads each tap", "[known]") {
    const auto reflected = [](clrs_framework like) {
        return sampled_row(Sample(like, CLRS_MODE_NEAREST, CLRS_PADDING_REFLECTION), -1.5);
    };
    CHECK(reflected(CLRS_LIKE_TORCH) == Values{10});
    CHECK(reflected(CLRS_LIKE_ONNXRUNTIME) == Values{20});
    check_close(sampled_row(Sample(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, CLRS_PADDING_BORDER), -1.1),
                {9.5275}, 5e-5);
}

TEST_CASE("grid sample finds zeros at the ends of float32", "[known]") {
    const Sample sample(CLRS_LIKE_TORCH,
                        EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC));
    const Operand grid(f32, {1, 1, 1, 2}, {2.98e38, -3.24e38});
    CHECK(expect_sample(sample, {f32, {1, 1, 3, 3}, Values(9, 1)}, grid, {f32, {1, 1, 1, 1}})
              .values == Values{0});
}

TEST_CASE("no count of items, planes or rows meets a launch limit", "[known]") {
    expect_sample(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), {f32, f32},
                  {{65536, 1, 2, 2}, {65536, 1, 1, 2}});
    expect_resizes(
        Resize(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST), {f32, f32},
        {{{2048, 256, 1, 1}, {2048, 256, 2, 2}}, {{1, 1, 300000, 1}, {1, 1, 600000, 2}}});
    expect_resize(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), {f32, f32},
                  {{300, 256, 2, 2}, {300, 256, 3, 3}});
}

}  // namespace known_answers_test
