// 8-bit pictures: the frameworks' fixed-point pipelines, and model preprocessing as one call.
#include "ops/cases.hpp"

#include <array>

namespace pictures_test {

using namespace cases;

namespace {

const std::vector<Shapes> pictures{
    {{1, 3, 45, 80}, {1, 3, 20, 35}}, {{2, 3, 9, 14}, {2, 3, 31, 40}},
    {{1, 3, 97, 11}, {1, 3, 8, 30}},  {{1, 3, 16, 24}, {1, 3, 8, 12}},
    {{1, 3, 12, 50}, {1, 3, 12, 21}}, {{1, 3, 1, 2}, {1, 3, 4, 1}}};

constexpr std::array<float, 3> mean{123.675F, 116.28F, 103.53F};
constexpr std::array<float, 3> deviation{58.395F, 57.12F, 57.375F};
constexpr std::array<float, 3> colour{114, 10, 250};
constexpr std::array<int32_t, 3> reversed{2, 1, 0};

Resize preprocessing(clrs_framework like, clrs_mode mode) {
    Resize resize(like, mode);
    resize.channel_count = 3;
    resize.mean = mean.data();
    resize.deviation = deviation.data();
    resize.channel_order = reversed.data();
    return resize;
}

void set_window(int64_t* starts, int64_t* lengths, const Shape& start, const Shape& length) {
    std::copy(start.begin(), start.end(), starts);
    std::copy(length.begin(), length.end(), lengths);
}

}  // namespace

TEST_CASE("Pillow's 8-bit results come out byte for byte", "[resize]") {
    const Resize resize(CLRS_LIKE_PILLOW, EACH(CLRS_MODE_NEAREST, CLRS_MODE_BOX, CLRS_MODE_LINEAR,
                                               CLRS_MODE_CUBIC, CLRS_MODE_LANCZOS));
    expect_resizes(resize, {u8_nhwc, viewed(u8_nhwc, shifted | padded)}, pictures);
    // Pillow takes the rows of a very tall picture first.
    expect_resize(resize, {u8_nhwc, u8_nhwc}, {{1, 3, 405, 4}, {1, 3, 100, 7}});
}

TEST_CASE("torch's 8-bit results come out byte for byte", "[resize]") {
    const clrs_mode mode = EACH(CLRS_MODE_LINEAR, CLRS_MODE_CUBIC);
    for (const uint32_t flags : Flags{0, CLRS_ALIGN_CORNERS, CLRS_ANTIALIAS}) {
        expect_resizes(Resize(CLRS_LIKE_TORCH, mode, flags), {u8_nhwc, u8_nhwc}, pictures);
    }
}

TEST_CASE("OpenCV's 8-bit results come out byte for byte, or within 1 if not linear", "[resize]") {
    const Resize resize(CLRS_LIKE_OPENCV,
                        EACH(CLRS_MODE_LINEAR, CLRS_MODE_CUBIC, CLRS_MODE_LANCZOS, CLRS_MODE_AREA));
    expect_resizes(resize, {u8_nhwc, u8_nhwc}, pictures);
}

TEST_CASE("a framework that keeps integers gives whole numbers in a float too", "[resize]") {
    const Resize resize(EACH(CLRS_LIKE_ONNXRUNTIME, CLRS_LIKE_TFLITE), CLRS_MODE_LINEAR);
    for (const Shapes& shapes : pictures) {
        const std::vector<double> values = expect_resize(resize, {u8_nhwc, f32}, shapes).values;
        CHECK(std::all_of(values.begin(), values.end(), [](double v) { return v == int(v); }));
    }
}

TEST_CASE("preprocessing equals resizing in 8 bits and normalising afterwards", "[resize][image]") {
    struct Row {
        clrs_framework like;
        clrs_mode mode;
        Form to;
    };
    const Row row = GENERATE(Row{CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC, f16},
                             Row{CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR, f32},
                             Row{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, f16_image});
    const Operand source(viewed(u8_nhwc, padded), {2, 3, 48, 85});
    for (const clrs_fit fit : {CLRS_FIT_STRETCH, CLRS_FIT_LETTERBOX, CLRS_FIT_CROP}) {
        CAPTURE(fit);
        Resize resize = preprocessing(row.like, row.mode);
        resize.channel_fill = colour.data();
        set_window(resize.source_start, resize.source_length, {0, 0, 3, 5}, {0, 0, 40, 0});
        const Shape shape = resize.to_sizes(source.tensor, CLRS_AXES_2D, {24, 24}, fit);
        REQUIRE(shape == Shape{2, 3, 24, 24});
        expect_resize(resize, source, {row.to, shape});
    }
}

TEST_CASE("a channel order can drop or repeat channels", "[resize]") {
    Resize resize = preprocessing(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR);
    expect_resize(resize, {u8_nhwc, f32}, {{1, 4, 20, 31}, {1, 3, 9, 14}});
    const std::array<int32_t, 3> grey{0, 0, 0};
    resize.channel_order = grey.data();
    expect_resize(resize, {u8_nhwc, f32}, {{1, 1, 20, 31}, {1, 3, 9, 14}});
}

TEST_CASE("mean and deviation apply alone, and along any axis", "[resize]") {
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, 0b011);
    resize.channel_axis = 2;
    resize.channel_count = 3;
    const Forms forms{{CLRS_U8, nchw}, f32};
    resize.mean = mean.data();
    expect_resize(resize, forms, {{9, 14, 3}, {20, 11, 3}});
    resize.mean = nullptr;
    resize.deviation = deviation.data();
    expect_resize(resize, forms, {{9, 14, 3}, {20, 11, 3}});
}

TEST_CASE("a crop hides the rest of the source from the filter", "[resize]") {
    Resize resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_CUBIC, CLRS_MODE_LANCZOS));
    set_window(resize.source_start, resize.source_length, {1, 1, 2, 3}, {1, 2, 7, 9});
    expect_resize(resize, {f32, f32}, {{3, 4, 12, 15}, {1, 2, 14, 18}});
}

TEST_CASE("a target leaves a border to fill, or overhangs and is cut off", "[resize]") {
    Resize resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_LANCZOS));
    resize.fill = -7.5;
    for (const Shapes& target : std::vector<Shapes>{{{0, 0, 3, 5}, {0, 0, 9, 12}},
                                                    {{0, 0, -4, -7}, {0, 0, 25, 40}},
                                                    {{0, 0, 6, -3}, {0, 0, 0, 10}}}) {
        CAPTURE(target.from, target.to);
        set_window(resize.target_start, resize.target_length, target.from, target.to);
        expect_resize(resize, {f32, f32}, {{2, 2, 11, 13}, {2, 2, 16, 21}});
    }
}

}  // namespace pictures_test
