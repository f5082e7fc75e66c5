#include "ops/cases.hpp"

#include <array>
#include <cfloat>
#include <cmath>

namespace sample_test {

using namespace cases;

namespace {

constexpr Forms plain{f32, f32};

const std::vector<Shapes> planes{{{2, 3, 7, 9}, {2, 3, 11, 13}},
                                 {{1, 9, 5, 40}, {1, 9, 3, 37}},
                                 {{1, 2, 1, 1}, {1, 2, 4, 5}},
                                 {{2, 1, 1, 6}, {2, 1, 9, 1}}};
const std::vector<Shapes> volumes{{{2, 2, 4, 5, 6}, {2, 2, 3, 4, 5}},
                                  {{1, 5, 1, 3, 2}, {1, 5, 2, 1, 9}}};

void expect_samples(const Sample& sample, const Forms& forms, const std::vector<Shapes>& table,
                    const Form& coordinates = f32) {
    for (const Shapes& shapes : table) {
        expect_sample(sample, forms, shapes, coordinates);
    }
}

Sample torch_sample(clrs_mode mode, clrs_padding padding, uint32_t flags = 0) {
    return Sample(CLRS_LIKE_TORCH, mode, padding, flags);
}

auto every_mode() {
    return Catch::Generators::values<clrs_mode>(
        {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC});
}

auto every_padding() {
    return Catch::Generators::values<clrs_padding>(
        {CLRS_PADDING_ZEROS, CLRS_PADDING_BORDER, CLRS_PADDING_REFLECTION});
}

// A grid that pairs each of the values, as x, with each of them as y.
Operand crossed_grid(const std::vector<double>& values, const Form& form = f32) {
    std::vector<double> pairs;
    for (const double y : values) {
        for (const double x : values) {
            pairs.insert(pairs.end(), {x, y});
        }
    }
    const auto count = int64_t(values.size());
    return {form, {1, count, count, 2}, pairs};
}

Outcome expect_at(const Sample& sample, const Operand& source, const Operand& grid,
                  double slack = coordinate_slack, const Form& to = f32) {
    const Shape shape{1, source.shape()[1], grid.shape()[1], grid.shape()[2]};
    return expect_sample(sample, source, grid, {to, shape}, {nullptr, false, slack});
}

const std::vector<double> odd_values{0.3,  -1,    NAN,   HUGE_VAL, -HUGE_VAL, FLT_MAX, -FLT_MAX,
                                     1e20, -1e10, 6.1e8, -4.3e9,   1.7e7,     1e-42,   -0.0};

}  // namespace

TEST_CASE("planes are sampled in every mode, padding and alignment", "[sample]") {
    const clrs_mode mode = GENERATE(every_mode());
    const clrs_padding padding = GENERATE(every_padding());
    for (const uint32_t flags : Flags{0, CLRS_ALIGN_CORNERS}) {
        const Sample sample = torch_sample(mode, padding, flags);
        expect_samples(sample, plain, planes);
        const Operand far_outside(f32, {1, 8, 9, 2}, random_values(144, -40, 40));
        expect_at(sample, {f32, {1, 2, 5, 6}}, far_outside);
    }
}

TEST_CASE("volumes are sampled in every mode, padding and alignment", "[sample]") {
    const auto exact = [](clrs_mode mode, clrs_padding padding, uint32_t flags) {
        expect_samples(Sample(CLRS_LIKE_EXACT, mode, padding, flags), plain, volumes);
    };
    exact(CLRS_MODE_NEAREST, CLRS_PADDING_BORDER, 0);
    exact(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, CLRS_ALIGN_CORNERS);
    exact(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, 0);
    exact(CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION, CLRS_ALIGN_CORNERS);
}

TEST_CASE("a fill value and a cubic coefficient are honoured", "[sample]") {
    Sample sample = torch_sample(GENERATE(every_mode()), CLRS_PADDING_ZEROS);
    sample.fill = -2.5;
    sample.cubic_coefficient = -0.5;
    expect_samples(sample, plain, planes);
}

TEST_CASE("nearest breaks ties as torch and ONNX do", "[sample]") {
    std::vector<double> ties;
    for (int step = -28; step <= 28; ++step) {
        ties.push_back(step / 8.0);
    }
    const clrs_framework like = EACH(CLRS_LIKE_TORCH, CLRS_LIKE_ONNXRUNTIME);
    const clrs_padding padding = EACH(CLRS_PADDING_ZEROS, CLRS_PADDING_REFLECTION);
    for (const uint32_t flags : Flags{0, CLRS_ALIGN_CORNERS}) {
        const Sample sample(like, CLRS_MODE_NEAREST, padding, flags);
        expect_at(sample, {f32, {1, 1, 4, 5}}, crossed_grid(ties), 0);
    }
}

TEST_CASE("nearest beside a tie follows the framework's float32 steps", "[sample]") {
    constexpr int64_t width = 1921;
    std::vector<double> pairs;
    for (int64_t edge = 0; edge < width; ++edge) {
        pairs.insert(pairs.end(), {2.0 * double(edge) / width - 1, 0});
    }
    const Sample sample(EACH(CLRS_LIKE_TORCH, CLRS_LIKE_ONNXRUNTIME), CLRS_MODE_NEAREST);
    expect_at(sample, {f32, {1, 1, 1, width}, ramp(width)}, {f32, {1, 1, width, 2}, pairs}, 0);
}

TEST_CASE("NaN, infinite and huge coordinates give what is promised", "[sample]") {
    const clrs_mode mode = GENERATE(every_mode());
    const clrs_padding padding = GENERATE(every_padding());
    for (const uint32_t flags : Flags{0, CLRS_ALIGN_CORNERS}) {
        const Sample sample = torch_sample(mode, padding, flags);
        expect_at(sample, {f32, {1, 2, 5, 7}}, crossed_grid(odd_values));
        expect_at(sample, {f32, {1, 2, 1, 1}}, crossed_grid(odd_values));
    }
}

TEST_CASE("a NaN coordinate gives 0 in an integer", "[sample]") {
    const Sample sample = torch_sample(CLRS_MODE_LINEAR, CLRS_PADDING_BORDER);
    expect_at(sample, {u8_nhwc, {1, 3, 5, 7}}, crossed_grid(odd_values), coordinate_slack, u8_nhwc);
}

TEST_CASE("taps outside are left out, not multiplied by zero", "[sample]") {
    const Sample sample = torch_sample(GENERATE(every_mode()), CLRS_PADDING_ZEROS);
    const Operand infinite(f32, {1, 1, 2, 2}, std::vector<double>(4, HUGE_VAL));
    CHECK(expect_at(sample, infinite, crossed_grid({-9, 9})).values == std::vector<double>(4, 0));
}

TEST_CASE("sampling takes the types and layouts that resize takes", "[sample][image]") {
    struct Row {
        clrs_mode mode;
        clrs_padding padding;
        Forms forms;
        Form grid;
    };
    const std::vector<Row> rows{
        {CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, {f16_nhwc, viewed(f16_nhwc, shifted)}, f32},
        {CLRS_MODE_LINEAR, CLRS_PADDING_REFLECTION, {f16_image, f16_image}, f16},
        {CLRS_MODE_CUBIC, CLRS_PADDING_ZEROS, {{CLRS_F32, mnn_image, shifted}, {CLRS_BF16}}, f32},
        {CLRS_MODE_CUBIC, CLRS_PADDING_BORDER, {{CLRS_I8, nc4hw4}, {CLRS_I8, nc4hw4}}, f16},
        {CLRS_MODE_NEAREST,
         CLRS_PADDING_ZEROS,
         {{CLRS_U16, nchw, flipped}, {CLRS_U16, CLRS_LAYOUT_LITERT_TEXTURE}},
         f32}};
    for (const Row& row : rows) {
        expect_samples(torch_sample(row.mode, row.padding), row.forms, planes, row.grid);
    }
    const Form texture{CLRS_F16, CLRS_LAYOUT_TNN_IMAGE};
    expect_samples(torch_sample(CLRS_MODE_LINEAR, CLRS_PADDING_BORDER), {f16_image, texture},
                   volumes);
}

TEST_CASE("sampling reads and writes views", "[sample]") {
    const Sample sample = torch_sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    for (const unsigned view : Flags{shifted | padded, flipped, transposed | spaced}) {
        expect_samples(sample, {viewed(f32, view | broadcast), f32}, planes);
        expect_samples(sample, {f32, viewed(f32, view)}, planes);
        expect_samples(sample, plain, planes, viewed(f32, view));
    }
}

TEST_CASE("a grid may be shared, permuted or in an image", "[sample][image]") {
    const Sample sample = torch_sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS);
    const Operand source(f32, {3, 2, 6, 8});
    const Operand destination(f32, {3, 2, 7, 5});
    expect_sample(sample, source, {f32, {1, 7, 5, 2}}, destination);
    expect_sample(sample, source, {viewed(f32, broadcast), {3, 7, 5, 2}}, destination);

    Operand planar(f32, {3, 7, 5, 2});
    const std::array<int64_t, 4> n2hw{280, 20, 4, 140};
    std::copy(n2hw.begin(), n2hw.end(), planar.tensor.strides);
    expect_sample(sample, source, planar, destination);

    const Form image{CLRS_F16, CLRS_LAYOUT_MNN_GRID_IMAGE, shifted};
    expect_samples(sample, {f16_image, f16_image}, planes, image);
}

TEST_CASE("half data keeps float32 coordinates at width 1920", "[sample]") {
    const Sample sample = torch_sample(CLRS_MODE_LINEAR, CLRS_PADDING_BORDER, CLRS_ALIGN_CORNERS);
    expect_at(sample, {f16, {1, 3, 4, 1920}}, {f32, {1, 2, 1920, 2}}, 0, f16);
}

}  // namespace sample_test
