// Warps that work out their own coordinates, and affine_grid.
#include "ops/cases.hpp"

#include <cmath>

using namespace cases;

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
