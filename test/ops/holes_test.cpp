// A NaN or an infinity reaches the outputs whose windows hold it, and no others, though kernels pad
// windows to a common width.
#include "ops/cases.hpp"
#include "ops/presets.hpp"

#include <cmath>

namespace holes_test {

using namespace cases;

namespace {

// Holes lie scattered, and next to each end, where windows are moved inwards.
void expect_holes_kept(const Resize& resize, const Form& form, const Shapes& shapes, double hole) {
    std::vector<double> values = random_values(reference::element_count(shapes.from), 0.25, 1);
    for (size_t i = 0; i < values.size(); i += 151) {
        values[i] = values[values.size() - 2 - i / 2] = hole;
    }
    values.at(shapes.from.back() + 1) = hole;
    const Outcome outcome = expect_resize(resize, {form, shapes.from, values}, {form, shapes.to});
    const auto finite = std::count_if(outcome.values.begin(), outcome.values.end(),
                                      [](double value) { return std::isfinite(value); });
    CHECK(finite > 0);
    CHECK(size_t(finite) < outcome.values.size());
}

// Outputs that fall on pixels, growing and shrinking; windows of two widths; one axis; a steep one.
const std::vector<Shapes> planes{
    {{1, 3, 11, 40}, {1, 3, 33, 120}}, {{1, 3, 27, 120}, {1, 3, 9, 40}},
    {{1, 3, 21, 35}, {1, 3, 13, 23}},  {{1, 3, 12, 17}, {1, 3, 31, 30}},
    {{1, 3, 20, 32}, {1, 3, 20, 64}},  {{1, 3, 20, 32}, {1, 3, 60, 32}}};

}  // namespace

TEST_CASE("torch's area leaves a NaN at the centre there", "[resize][known]") {
    std::vector<double> ones(49, 1);
    ones[24] = NAN;
    const Outcome outcome = expect_resize(Resize(CLRS_LIKE_TORCH, CLRS_MODE_AREA),
                                          {f32, {1, 1, 7, 7}, ones}, {f32, {1, 1, 3, 3}});
    REQUIRE(outcome.values.size() == 9);
    for (size_t i = 0; i < 9; ++i) {
        CHECK(std::isnan(outcome.values[i]) == (i == 4));
    }
}

TEST_CASE("no filter spreads a NaN past its window", "[resize]") {
    for (const Preset& preset : std::vector<Preset>{{CLRS_LIKE_TORCH, CLRS_MODE_AREA},
                                                    {CLRS_LIKE_EXACT, CLRS_MODE_LINEAR},
                                                    {CLRS_LIKE_EXACT, CLRS_MODE_CUBIC},
                                                    {CLRS_LIKE_EXACT, CLRS_MODE_BOX},
                                                    {CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS},
                                                    {CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR},
                                                    {CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC}}) {
        for (const Shapes& shapes : planes) {
            expect_holes_kept(preset.resize(), f32, shapes, NAN);
        }
    }
}

TEST_CASE("an infinity stays one, in any layout and in 3-D", "[resize][image]") {
    const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    for (const Form& form : {f32, f16_nhwc, f16_image}) {
        for (const int64_t channels : {3, 16}) {
            expect_holes_kept(linear, form, {{1, channels, 5, 12}, {1, channels, 15, 36}},
                              HUGE_VAL);
        }
    }
    expect_holes_kept(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, CLRS_AXES_3D), f32,
                      {{1, 2, 4, 5, 12}, {1, 2, 12, 15, 36}}, -HUGE_VAL);
}

}  // namespace holes_test
