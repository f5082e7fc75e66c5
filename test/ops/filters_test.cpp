// Boxes, the rarer filters and the frameworks' later releases. Literal results are the frameworks'.
#include "ops/cases.hpp"
#include "reference/resize.hpp"

#include <cmath>
#include <numeric>

namespace filters_test {

using namespace cases;
using Values = std::vector<double>;

namespace {

constexpr Form u8{CLRS_U8, nchw};
constexpr Form u16{CLRS_U16, nchw};
constexpr Form i16{CLRS_I16, nchw};

Values resized(const Resize& resize, const Form& form, const Shapes& sizes, const Values& values) {
    const auto planar = [](const Shape& size) { return Shape{1, 1, size[0], size[1]}; };
    return expect_resize(resize, {form, planar(sizes.from), values}, {form, planar(sizes.to)})
        .values;
}

Values row_to(int64_t width, const Resize& resize) {
    return resized(resize, u8, {{1, 8}, {1, width}}, {0, 200, 40, 160, 80, 120, 10, 250});
}

Resize mapped(Resize resize, clrs_map map, int axis, double start, double end) {
    resize.map[axis] = map;
    resize.roi_start[axis] = start;
    resize.roi_end[axis] = end;
    return resize;
}

// Few taps and many, in either order of Pillow 13's; each axis alone; a copy.
const std::vector<Shapes> pictures{
    {{1, 3, 9, 14}, {1, 3, 31, 40}},  {{1, 3, 45, 180}, {1, 3, 10, 35}},
    {{2, 3, 97, 11}, {2, 3, 8, 30}},  {{1, 3, 190, 70}, {1, 3, 23, 21}},
    {{1, 3, 21, 9}, {1, 3, 20, 19}},  {{1, 3, 12, 50}, {1, 3, 12, 21}},
    {{1, 3, 50, 12}, {1, 3, 21, 12}}, {{1, 3, 5, 6}, {1, 3, 5, 6}}};

}  // namespace

TEST_CASE("taps reach outside a box, and widen by its ratio", "[resize][known]") {
    const auto boxed = [](clrs_mode mode, double start) {
        return row_to(2, mapped(Resize(CLRS_LIKE_PILLOW, mode), CLRS_MAP_BOX, 3, start, 6));
    };
    CHECK(boxed(CLRS_MODE_LINEAR, 2) == Values{110, 96});
    CHECK(boxed(CLRS_MODE_CUBIC, 2) == Values{113, 92});
    CHECK(boxed(CLRS_MODE_LINEAR, 2.5) == Values{110, 93});
}

TEST_CASE("a box takes any filter, in a crop and in a letterbox", "[resize]") {
    Resize resize(EACH(CLRS_LIKE_EXACT, CLRS_LIKE_PILLOW),
                  EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_BOX, CLRS_MODE_LANCZOS));
    resize = mapped(mapped(resize, CLRS_MAP_BOX, 2, 0.25, 8.625), CLRS_MAP_BOX, 3, 4, 30.25);
    expect_resizes(resize, {f32, f32},
                   {{{1, 2, 9, 40}, {1, 2, 20, 7}}, {{1, 2, 9, 31}, {1, 2, 9, 31}}});
    resize.source_start[3] = 5;
    const Operand source(f32, {1, 2, 9, 40});
    const Shape shape = resize.to_sizes(source.tensor, CLRS_AXES_2D, {13, 13}, CLRS_FIT_LETTERBOX);
    CHECK(resize.target_length[2] == 4);
    expect_resize(resize, source, {f32, shape});
}

TEST_CASE("an antialiased roi widens by its own ratio, but by the source's in ONNX", "[resize]") {
    // Pixels 2 to 5 of 8. The outputs lie on the first and the last of them.
    const auto first_output = [](clrs_framework like) {
        const Resize resize = mapped(Resize(like, CLRS_MODE_LINEAR, CLRS_ANTIALIAS), CLRS_MAP_CROP,
                                     3, 2.0 / 7, 5.0 / 7);
        return resized(resize, f32, {{1, 8}, {1, 2}}, {0, 0, 16, 0, 0, 0, 0, 0}).at(0);
    };
    CHECK(first_output(CLRS_LIKE_EXACT) == Approx(8));
    CHECK(first_output(CLRS_LIKE_TORCH) == Approx(8));
    CHECK(first_output(CLRS_LIKE_ONNXRUNTIME) == Approx(4));
}

TEST_CASE("Hamming is Pillow's, and Mitchell softens at any scale", "[resize][known]") {
    CHECK(row_to(3, Resize(CLRS_LIKE_PILLOW, CLRS_MODE_HAMMING)) == Values{103, 111, 110});
    CHECK(resized(Resize(CLRS_LIKE_EXACT, CLRS_MODE_MITCHELL), u8, {{1, 5}, {1, 5}},
                  {0, 0, 180, 0, 0}) == Values{0, 10, 160, 10, 0});
}

TEST_CASE("Pillow rounds and saturates 16 bits after each pass", "[resize][known]") {
    const Resize cubic(CLRS_LIKE_PILLOW13, CLRS_MODE_CUBIC);
    Values rows = resized(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), u16, {{2, 2}, {4, 4}},
                          {0, 1000, 1000, 0});
    rows.resize(8);
    CHECK(rows == Values{0, 155, 845, 1184, 225, 328, 672, 863});

    // Rounding once, or in the other order, would change a quarter of the results.
    for (const Shapes& shapes : pictures) {
        reference::Array source(shapes.from);
        source.values = random_values(source.values.size(), 0, 4096);
        for (double& value : source.values) {
            value = std::floor(value);
        }
        const Values found =
            expect_resize(cubic, {u16, shapes.from, source.values}, {u16, shapes.to}).values;
        const Values right = reference::resize(cubic, source, CLRS_U16, shapes.to).values;
        REQUIRE(found.size() == right.size());
        CHECK(std::inner_product(found.begin(), found.end(), right.begin(), size_t{0}, std::plus(),
                                 std::not_equal_to()) <= right.size() / 100);
    }
}

TEST_CASE("Pillow 13 takes the height first where it shrinks far more", "[resize][known]") {
    Values values = ramp(32);
    for (double& value : values) {
        value = std::fmod(97 * value, 256);
    }
    const auto like = [&](clrs_framework release) {
        return resized(Resize(release, CLRS_MODE_CUBIC), u8, {{8, 4}, {2, 3}}, values);
    };
    CHECK(like(CLRS_LIKE_PILLOW13) == Values{90, 157, 109, 117, 171, 129});
    CHECK(like(CLRS_LIKE_PILLOW) != like(CLRS_LIKE_PILLOW13));
    expect_resizes(Resize(CLRS_LIKE_PILLOW13, CLRS_MODE_CUBIC), {u8_nhwc, u8_nhwc}, pictures);
}

TEST_CASE("linear-exact rounds its weights, and its result once", "[resize][known]") {
    const Resize resize(EACH(CLRS_LIKE_OPENCV, CLRS_LIKE_EXACT), CLRS_MODE_LINEAR_EXACT);
    CHECK(resized(resize, u8, {{2, 2}, {3, 3}}, {0, 255, 255, 0}) ==
          Values{0, 128, 255, 128, 128, 128, 255, 128, 0});
    expect_resizes(resize, {u8_nhwc, u8_nhwc}, pictures);
    const Resize line(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR_EXACT, 0, 0b1000);
    CHECK(resized(line, u8, {{1, 2}, {1, 4}}, {0, 2}) == Values{0, 1, 2, 2});
}

TEST_CASE("i16 blends and saturates", "[resize][known][image]") {
    const Resize resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR);
    CHECK(resized(resize, i16, {{1, 2}, {1, 4}}, {-1000, 1000}) == Values{-1000, -500, 500, 1000});
    const Resize cubic(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC);
    const Values step =
        resized(cubic, {CLRS_I16, mnn_image}, {{1, 4}, {1, 8}}, {-32768, -32768, 32767, 32767});
    CHECK(step == Values{-32768, -32768, -32768, -19456, 19455, 32767, 32767, 32767});
}

TEST_CASE("OpenCV 5 rounds a warp's ties to even", "[sample][known]") {
    const auto shifted_by_half = [](clrs_framework like) {
        Sample sample(like, CLRS_MODE_NEAREST, CLRS_PADDING_BORDER);
        sample.warp = CLRS_WARP_AFFINE_PIXELS;
        return expect_sample(sample, {f32, {1, 1, 1, 6}, {10, 20, 30, 40, 50, 60}},
                             {f32, {1, 2, 3}, {1, 0, 0.5, 0, 1, 0}}, {f32, {1, 1, 1, 6}})
            .values;
    };
    CHECK(shifted_by_half(CLRS_LIKE_OPENCV5) == Values{10, 30, 30, 50, 50, 60});
    CHECK(shifted_by_half(CLRS_LIKE_OPENCV) == Values{20, 30, 40, 50, 60, 60});
}

}  // namespace filters_test
