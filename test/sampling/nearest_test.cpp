#include "helpers.hpp"

using namespace sampling_test;

namespace {

struct Fraction {
    int64_t numerator, denominator;
};

// The header's formulas in integers, for a scale of p / q.
Fraction coordinate(clrs_map map, int64_t i, int64_t n, int64_t o, int64_t p, int64_t q) {
    switch (map) {
        case CLRS_MAP_ASYMMETRIC:
            return {i * q, p};
        case CLRS_MAP_HALF_PIXEL_SYMMETRIC:
            return {(2 * i + 1 - o) * q + (n - 1) * p, 2 * p};
        case CLRS_MAP_CORNERS:
            return {i * (n - 1), std::max<int64_t>(o - 1, 1)};
        case CLRS_MAP_CORNERS_FRACTIONAL:
            return {i * (n - 1) * q, o == 1 ? 1 : n * p - q};
        case CLRS_MAP_PYTORCH_HALF_PIXEL:
            return {o == 1 ? 0 : (2 * i + 1) * q - p, 2 * p};
        default:
            return {(2 * i + 1) * q - p, 2 * p};
    }
}

// Division rounds towards zero, which differs from floor only where the index is clamped to 0.
int64_t rounded(Fraction x, clrs_rounding rounding) {
    const auto [a, b] = x;
    const int64_t bias[] = {0, 2 * b - 1, b, b - 1};
    return (2 * a + bias[rounding]) / (2 * b);
}

bool matches_integers(const Resize& resize, int64_t n, int64_t o, int64_t p, int64_t q) {
    Values expected;
    for (int64_t i = 0; i < o; ++i) {
        const int64_t index = rounded(coordinate(resize.map[0], i, n, o, p, q), resize.rounding[0]);
        expected.push_back(static_cast<double>(std::clamp<int64_t>(index, 0, n - 1)));
    }
    return ramp_through(table(resize, n, o)) == expected;
}

int32_t picked(const clrs_resize& resize, int64_t in, int64_t out, size_t output) {
    return table(resize, in, out).first.at(output);
}

}  // namespace

TEST_CASE("exact nearest equals integer arithmetic", "[sweep]") {
    const clrs_map map = GENERATE(0, 1, 2, 3, 4, 5);
    const clrs_rounding rounding = GENERATE(0, 1, 2, 3);
    const Resize resize = nearest(CLRS_LIKE_EXACT, map, rounding);
    for (int64_t n = 1; n <= 40; ++n) {
        for (int64_t o = 1; o <= 40; ++o) {
            CAPTURE(map, rounding, n, o);
            REQUIRE(matches_integers(resize, n, o, o, n));
        }
    }
    // Each of these doubles is a whole multiple of 2^-54, and lands within rounding of many ties.
    for (const double scale : {0.3, 1.0 / 3, 0.4, 0.5, 0.6, 2.0 / 3, 0.7, 1.1, 1.2, 1.5, 5.0 / 3}) {
        const auto p = static_cast<int64_t>(std::ldexp(scale, 54));
        for (int64_t n = 4; n <= 12; ++n) {
            CAPTURE(map, rounding, n, scale);
            const auto o = static_cast<int64_t>(static_cast<double>(n) * scale);
            REQUIRE(matches_integers(scaled(resize, scale), n, o, p, int64_t{1} << 54));
        }
    }
}

TEST_CASE("exact nearest holds at lengths that float32 cannot count") {
    const clrs_rounding rounding = GENERATE(0, 1, 2, 3);
    const int64_t n = (1 << 26) - 4;
    CHECK(matches_integers(nearest(CLRS_LIKE_EXACT, CLRS_MAP_HALF_PIXEL, rounding), n, 300'006,
                           300'006, n));
}

TEST_CASE("each framework rounds its own way") {
    const auto legacy = [](clrs_framework like) {
        return nearest(like, CLRS_MAP_ASYMMETRIC, CLRS_ROUND_FLOOR);
    };
    CHECK(picked(legacy(CLRS_LIKE_EXACT), 14, 2, 1) == 7);
    CHECK(picked(legacy(CLRS_LIKE_TORCH), 14, 2, 1) == 7);
    CHECK(picked(legacy(CLRS_LIKE_GGML), 14, 2, 1) == 6);
    CHECK(picked(legacy(CLRS_LIKE_ONNXRUNTIME), 14, 2, 1) == 6);
    CHECK(picked(legacy(CLRS_LIKE_EXACT), 26, 22, 11) == 13);
    CHECK(picked(legacy(CLRS_LIKE_GGML), 26, 22, 11) == 13);
    CHECK(picked(legacy(CLRS_LIKE_TORCH), 26, 22, 11) == 12);
    CHECK(picked(line(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST), 20, 6, 4) == 15);
    const auto ties_down = [](clrs_framework like) {
        return nearest(like, CLRS_MAP_HALF_PIXEL, CLRS_ROUND_HALF_DOWN);
    };
    CHECK(picked(ties_down(CLRS_LIKE_EXACT), 513, 1025, 513) == 257);
    CHECK(picked(ties_down(CLRS_LIKE_MNN), 513, 1025, 513) == 256);
    CHECK(table(line(CLRS_LIKE_GGML, CLRS_MODE_NEAREST, CLRS_ALIGN_CORNERS), 3, 6).first ==
          Indices{0, 0, 0, 1, 1, 2});
}

// A fused multiply-add or wider registers on another processor would change these counts.
TEST_CASE("the float recipes leave exact arithmetic on as many pairs as the frameworks do",
          "[sweep]") {
    const auto pairs_off = [](const Resize& resize) {
        Resize exact = resize;
        exact.arithmetic = CLRS_LIKE_EXACT;
        int count = 0;
        for (int n = 1; n <= 256; ++n) {
            for (int o = 1; o <= 256; ++o) {
                count += table(resize, n, o).first != table(exact, n, o).first ? 1 : 0;
            }
        }
        return count;
    };
    CHECK(pairs_off(line(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST)) == 1218);
    CHECK(pairs_off(line(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST_EXACT)) == 1457);
    CHECK(pairs_off(line(CLRS_LIKE_GGML, CLRS_MODE_NEAREST)) == 1985);
    CHECK(pairs_off(line(CLRS_LIKE_OPENCV, CLRS_MODE_NEAREST)) == 3138);
    CHECK(pairs_off(line(CLRS_LIKE_OPENCV, CLRS_MODE_NEAREST_EXACT)) == 10577);
    CHECK(pairs_off(line(CLRS_LIKE_PILLOW, CLRS_MODE_NEAREST)) == 12468);
}

TEST_CASE("a formula is offered where it defines the indices") {
    Resize mnn = nearest(CLRS_LIKE_MNN, CLRS_MAP_STEP_OFFSET, CLRS_ROUND_HALF_UP);
    mnn.step[0] = 0.5;
    mnn.offset[0] = -0.25;
    const auto axis = table(mnn, 3, 6);
    REQUIRE(axis.formula);
    CHECK(axis.formula->step == 0.5F);
    CHECK(axis.formula->offset == -0.25F);
    CHECK(axis.formula->use_round);
    CHECK(axis.first == Indices{0, 0, 1, 1, 2, 2});
    CHECK(table(line(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST), 26, 22).formula);

    CHECK_FALSE(table(line(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST_EXACT), 26, 22).formula);
    CHECK_FALSE(table(line(CLRS_LIKE_GGML, CLRS_MODE_NEAREST), 3, 6).formula);
    CHECK_FALSE(table(nearest(CLRS_LIKE_MNN, CLRS_MAP_ASYMMETRIC, CLRS_ROUND_CEIL), 3, 6).formula);
    mnn.source_start[0] = 1;
    CHECK_FALSE(table(mnn, 4, 6).formula);
}
