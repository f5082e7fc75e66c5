// Warps that work out their own coordinates, and affine_grid.
#include "ops/cases.hpp"
#include "support/refusal.hpp"

#include <array>
#include <cmath>

namespace warp_test {

using namespace cases;
using Values = std::vector<double>;

namespace {

Sample warp(clrs_warp kind, clrs_mode mode, clrs_padding padding, uint32_t flags = 0) {
    Sample sample(CLRS_LIKE_EXACT, mode, padding, flags);
    sample.warp = kind;
    return sample;
}

const std::vector<Shapes> planes{
    {{2, 3, 9, 12}, {2, 3, 9, 12}}, {{3, 2, 7, 30}, {3, 2, 10, 41}}, {{1, 2, 5, 6}, {1, 2, 1, 7}}};
const std::vector<Shapes> volumes{{{2, 2, 4, 5, 6}, {2, 2, 4, 5, 6}},
                                  {{1, 3, 3, 4, 5}, {1, 3, 5, 1, 7}}};

void expect_warps(Sample sample, const Form& data, const std::vector<Shapes>& table,
                  const Form& coordinates = f32) {
    for (const Shapes& shapes : table) {
        for (const int64_t batch : {shapes.to[0], int64_t{1}}) {
            sample.align_corners = batch == 1 ? 1 : 0;
            expect_sample(sample, {data, shapes.from},
                          {coordinates, coordinates_shape(sample.warp, shapes.to, batch)},
                          {data, shapes.to});
        }
    }
}

// A source of one row, through a matrix in pixels.
Values warp_row(const Sample& sample, const Values& row, const Values& matrix) {
    const Shape shape{1, 1, 1, int64_t(row.size())};
    return expect_sample(sample, {f32, shape, row},
                         {f32, {1, int64_t(matrix.size() / 3), 3}, matrix}, {f32, shape})
        .values;
}

Sample antialiased(Sample sample) {
    sample.antialias = 1;
    return sample;
}

template <size_t count>
Operand matrix_operand(const std::array<float, count>& matrix) {
    return {f32, {1, int64_t{count / 3}, 3}, {matrix.begin(), matrix.end()}};
}

}  // namespace

TEST_CASE("affine warps take a matrix for each item, or one for all", "[sample]") {
    const Sample linear = warp(CLRS_WARP_AFFINE, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    expect_warps(linear, f32, planes, viewed(f32, shifted | padded));
    expect_warps(linear, f32, volumes);
    expect_warps(warp(CLRS_WARP_AFFINE, CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION), f16_nhwc, planes,
                 f16);
}

TEST_CASE("affine warps take matrices in pixels", "[sample]") {
    expect_warps(warp(CLRS_WARP_AFFINE_PIXELS, CLRS_MODE_LINEAR, CLRS_PADDING_BORDER), u8_nhwc,
                 planes);
    expect_warps(warp(CLRS_WARP_AFFINE_PIXELS, CLRS_MODE_NEAREST, CLRS_PADDING_ZEROS), f32, volumes,
                 viewed(f32, transposed));
}

TEST_CASE("a flow field moves each pixel", "[sample][image]") {
    const Sample linear = warp(CLRS_WARP_FLOW, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    expect_warps(linear, f32, planes);
    expect_warps(warp(CLRS_WARP_FLOW, CLRS_MODE_LINEAR, CLRS_PADDING_REFLECTION), f16_image,
                 volumes, f16);

    const Operand one_to_the_right(f32, {1, 1, 3, 2}, {1, 0, 1, 0, 1, 0});
    CHECK(expect_sample(linear, {f32, {1, 1, 1, 3}, {10, 20, 30}}, one_to_the_right,
                        {f32, {1, 1, 1, 3}})
              .values == std::vector<double>{20, 30, 0});
}

TEST_CASE("matrices and flows of NaN or huge values read nothing outside", "[sample]") {
    const double odd = GENERATE(std::nan(""), HUGE_VAL, -3e38, 5e9);
    const Operand data(f32, {1, 2, 3, 2});
    expect_sample(warp(CLRS_WARP_AFFINE, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS), data,
                  {f32, {1, 2, 3}, {1, 0, odd, 0, 1, 0}}, data);
    expect_sample(warp(CLRS_WARP_FLOW, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS), data,
                  {f32, {1, 3, 2, 2}, std::vector<double>(12, odd)}, data);
}

TEST_CASE("affine_grid writes planes and volumes", "[sample]") {
    const Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS,
                        EACH(0, CLRS_ALIGN_CORNERS));
    expect_affine_grid(sample, {f32, {2, 2, 3}}, {f32, {2, 9, 37, 2}});
    expect_affine_grid(sample, {f32, {1, 2, 3}}, {viewed(f32, shifted | spaced), {3, 1, 5, 2}});
    expect_affine_grid(sample, {f32, {2, 3, 4}}, {f32, {2, 3, 4, 5, 3}});
    expect_affine_grid(sample, {f16, {2, 2, 3}}, {f16, {2, 6, 5, 2}});
}

TEST_CASE("an affine warp equals affine_grid followed by grid sample", "[sample]") {
    Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS,
                  EACH(0, CLRS_ALIGN_CORNERS));
    const Operand matrices(f32, {1, 2, 3}, {0.9, -0.3, 0.1, 0.35, 0.8, -0.2});
    const Operand data(f32, {1, 2, 21, 33});
    Operand grid(f32, {1, 21, 33, 2});
    grid.values = expect_affine_grid(sample, matrices, grid).values;
    const Outcome in_two_steps = expect_sample(sample, data, grid, data);
    sample.warp = CLRS_WARP_AFFINE;
    CHECK(expect_sample(sample, data, matrices, data).values == in_two_steps.values);
}

TEST_CASE("several matrices or grids share one source", "[sample]") {
    const Sample sample =
        warp(EACH(CLRS_WARP_AFFINE_PIXELS, CLRS_WARP_GRID), CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    expect_sample(sample, {f32, f32}, {{1, 3, 9, 12}, {5, 3, 7, 8}});
    expect_sample(sample, {f32, f32}, {{1, 5, 30, 31}, {3, 5, 26, 25}});
}

TEST_CASE("perspective samples a negative w, and w = 0 is outside", "[sample]") {
    Sample sample =
        warp(CLRS_WARP_PERSPECTIVE, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR), CLRS_PADDING_ZEROS);
    sample.fill = 99;
    const Values row{10, 20, 30, 40, 50};
    CHECK(warp_row(sample, row, {1, 0, -4, 0, 1, 0, 1, 0, -2}) == Values{30, 40, 99, 99, 10});
    CHECK(warp_row(sample, row, Values(9, 0)) == Values(5, 99));
    for (const double scale : {0x1p-100, 3.0, -7.0, 0x1p100}) {
        CHECK_THAT(warp_row(sample, row, {scale, 0, 0, 0, scale, 0, 0, 0, scale}),
                   Catch::Matchers::Approx(row));
    }
    expect_warps(sample, f32, planes);
}

TEST_CASE("wrap padding repeats the source", "[sample]") {
    const Sample sample =
        warp(CLRS_WARP_AFFINE_PIXELS, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC),
             CLRS_PADDING_WRAP);
    for (const double shift : {2, -6, 8002}) {
        CHECK(warp_row(sample, {0, 200, 40, 160, 80, 120, 10, 250}, {1, 0, shift, 0, 1, 0}) ==
              Values{40, 160, 80, 120, 10, 250, 0, 200});
    }
    expect_warps(sample, f32, planes);
    expect_sample(sample, {f32, f32}, {{1, 5, 30, 31}, {3, 5, 26, 25}});
}

TEST_CASE("an antialiased quarter turn with a step of 4 is a 4 by 4 average", "[sample]") {
    const Operand source(f32, {1, 1, 8, 12}, random_values(96, 0, 1));
    const Sample sample = antialiased(warp(
        CLRS_WARP_AFFINE_PIXELS, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR), CLRS_PADDING_ZEROS));
    const Values turned = expect_sample(sample, source, {f32, {1, 2, 3}, {0, 4, 1.5, -4, 0, 5.5}},
                                        {f32, {1, 1, 3, 2}})
                              .values;
    Values averages(6);
    for (size_t k = 0; k < 96; ++k) {
        averages[k % 12 / 4 * 2 + 1 - k / 48] += source.values[k] / 16;
    }
    CHECK_THAT(turned, Catch::Matchers::Approx(averages).margin(1e-6));
}

TEST_CASE("antialiasing leaves a rotation alone, and caps a steep shrink", "[sample]") {
    const Sample sample = warp(CLRS_WARP_AFFINE_PIXELS, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    const Operand data(f32, {1, 1, 9, 12});
    for (const double angle : {0.1, 0.3, 0.9, 2.0}) {
        const Operand turn =
            matrix_operand(clresample::matrix_from_rotated_box({6, 4, 12, 9, angle}, 12, 9));
        CHECK_THAT(
            expect_sample(antialiased(sample), data, turn, data).values,
            Catch::Matchers::Approx(expect_sample(sample, data, turn, data).values).margin(1e-6));
    }
    // 64 samples of 192 pixels meet every third, from the second on.
    Values comb(192);
    for (size_t x = 1; x < comb.size(); x += 3) {
        comb[x] = 1;
    }
    CHECK(warp_row(antialiased(sample), comb, {192, 0, 95.5, 0, 1, 0}).front() == 1);
}

TEST_CASE("every form of matrix can be antialiased", "[sample]") {
    const Sample linear = antialiased(warp(CLRS_WARP_AFFINE, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS));
    expect_warps(linear, f32,
                 {{{2, 2, 20, 31}, {2, 2, 7, 6}}, {{1, 1, 9, 7, 10}, {1, 1, 2, 3, 4}}});
    expect_sample(
        antialiased(warp(CLRS_WARP_PERSPECTIVE, CLRS_MODE_CUBIC, CLRS_PADDING_BORDER)),
        {f32, {1, 2, 40, 50}},
        matrix_operand(clresample::matrix_from_corners({18, 2, 29, 5, 49, 38, 1, 33}, 9, 8)),
        {f32, {1, 2, 8, 9}});
}

TEST_CASE("sampling fills, reorders, normalises and quantises", "[sample][image]") {
    const std::array<int32_t, 3> order{2, 1, 0};
    const std::array<float, 3> fill{114, 0, 255}, mean{124, 116, 104}, deviation{2, 0.5F, -4};
    Sample sample = warp(CLRS_WARP_AFFINE_PIXELS, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    sample.channel_count = 3;
    sample.channel_order = order.data();
    sample.channel_fill = fill.data();
    const Shapes shapes{{1, 4, 9, 12}, {2, 3, 11, 21}};
    SECTION("as copies") {
        sample.filter = CLRS_FILTER_NEAREST;
        expect_sample(sample, {u8_nhwc, u8_nhwc}, shapes);
    }
    SECTION("as numbers") {
        sample.mean = mean.data();
        sample.deviation = deviation.data();
        // Half of the fill is blended in before normalising.
        CHECK(expect_sample(sample, {u8_nhwc, {1, 3, 1, 1}, {200, 100, 50}},
                            {f32, {1, 2, 3}, {1, 0, 0.5, 0, 1, 0}}, {f32, {1, 3, 1, 2}})
                  .values == Values{-21, -5, -132, -232, -30.875, -37.75});
        expect_sample(sample, {u8_nhwc, f32}, shapes);
        expect_sample(sample, {u8_nhwc, {CLRS_I8, nhwc}}, shapes);
        sample.warp = CLRS_WARP_GRID;
        expect_sample(sample, {{CLRS_U8, mnn_image}, f16_image}, shapes);
    }
}

TEST_CASE("a plan keeps its own copy of the channels' values", "[sample]") {
    std::array<float, 1> mean{3};
    Sample sample = warp(CLRS_WARP_AFFINE_PIXELS, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    sample.channel_count = 1;
    sample.mean = mean.data();
    const clresample::Tensor pixel(CLRS_F32, {1, 1, 1, 1});
    const std::array<float, 6> identity{1, 0, 0, 0, 1, 0};
    const float from = 10;
    float to = 0;
    for (const float value : {3.0F, 4.0F}) {
        mean[0] = value;
        runtime().run(sample, pixel, clresample::Tensor(CLRS_F32, {1, 2, 3}), pixel,
                      {&from, 4, &to, 4, identity.data(), sizeof identity});
        CHECK(to == 10 - value);
    }
}

TEST_CASE("a matrix is made from corners or from a rotated box", "[sample][any-class]") {
    using clresample::matrix_from_corners;
    using clresample::matrix_from_rotated_box;
    CHECK(matrix_from_corners({0, 0, 8, 0, 8, 4, 0, 4}, 8, 4) ==
          std::array<float, 9>{1, 0, 0, 0, 1, 0, 0, 0, 1});
    CHECK(matrix_from_rotated_box({6, 4, 8, 4, 0}, 4, 4) ==
          std::array<float, 6>{2, 0, 2.5F, 0, 1, 2});
    const auto turned = matrix_from_rotated_box({6, 4, 8, 12, std::acos(0.0)}, 2, 3);
    CHECK_THAT(Values(turned.begin(), turned.end()),
               Catch::Matchers::Approx(Values{0, -4, 9.5, 4, 0, 1.5}).margin(1e-6));

    const std::array<double, 8> corners{18, 2, 29, 5, 49, 38, 1, 33};
    const auto m = matrix_from_corners(corners, 9, 7);
    for (size_t k = 0; k < 4; ++k) {
        const double x = k == 1 || k == 2 ? 8.5 : -0.5;
        const double y = k >= 2 ? 6.5 : -0.5;
        const double w = m[6] * x + m[7] * y + m[8];
        CHECK((m[0] * x + m[1] * y + m[2]) / w + 0.5 == Approx(corners.at(2 * k)).margin(1e-4));
        CHECK((m[3] * x + m[4] * y + m[5]) / w + 0.5 == Approx(corners.at(2 * k + 1)).margin(1e-4));
    }

    std::array<float, 9> untouched{};
    const auto refused = [&](const std::array<double, 8>& given, int64_t width,
                             const Refusal& refusal) {
        expect_refusal(refusal, [&](clrs_error* error) {
            return clrs_matrix_from_corners(given.data(), width, 4, untouched.data(), error);
        });
    };
    refused({0, 0, 4, 0, 8, 0, 0, 4}, 8, invalid("convex"));
    refused({0, 0, 8, 0, 0, 4, 8, 4}, 8, invalid("convex"));
    refused({0, 0, 8, std::nan(""), 8, 4, 0, 4}, 8, invalid("corners[3]", "nan"));
    refused(corners, 0, invalid("width", "positive"));
    expect_refusal(invalid("box", "NULL"), [&](clrs_error* error) {
        return clrs_matrix_from_rotated_box(nullptr, 4, 4, untouched.data(), error);
    });
    CHECK(untouched == std::array<float, 9>{});
}

}  // namespace warp_test
