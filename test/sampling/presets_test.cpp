#include "helpers.hpp"
#include "sampling/grid_rules.hpp"

using namespace sampling_test;
using clresample::Sample;

TEST_CASE("a preset refuses by name what its framework lacks") {
    const auto lacks = [](const std::string& cause, auto... request) {
        check_refused(CLRS_UNSUPPORTED, cause, [&] { Resize{request...}; });
    };
    lacks("torch has no mode hamming", CLRS_LIKE_TORCH, CLRS_MODE_HAMMING);
    lacks("torch has no align-corners", CLRS_LIKE_TORCH, CLRS_MODE_LANCZOS, CLRS_ALIGN_CORNERS);
    lacks("opencv5 has no mode mitchell", CLRS_LIKE_OPENCV5, CLRS_MODE_MITCHELL);
    lacks("pillow has no mode area", CLRS_LIKE_PILLOW, CLRS_MODE_AREA);
    lacks("tflite has no mode cubic", CLRS_LIKE_TFLITE, CLRS_MODE_CUBIC);
    lacks("opencv has no align-corners", CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS);
    lacks("ggml has no antialias for mode cubic", CLRS_LIKE_GGML, CLRS_MODE_CUBIC, CLRS_ANTIALIAS);
    lacks("torch has no mode cubic on 3 axes", CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, 0U, CLRS_AXES_3D);
    lacks("with antialias on 3 axes", CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_ANTIALIAS,
          CLRS_AXES_3D);
    check_refused(CLRS_INVALID, "like is 10", [] { Resize{10, CLRS_MODE_LINEAR}; });
    check_refused(CLRS_INVALID, "mode is -1", [] { Resize{CLRS_LIKE_EXACT, -1}; });
    check_refused(CLRS_INVALID, "flags is 4", [] { Resize{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 4}; });
    check_refused(CLRS_INVALID, "axes is 32", [] {
        Resize{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, 32};
    });
}

TEST_CASE("the ggml preset scales the outer axes by plain nearest") {
    const Resize linear(CLRS_LIKE_GGML, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS);
    const Resize all_nearest(CLRS_LIKE_GGML, CLRS_MODE_NEAREST, CLRS_ALIGN_CORNERS, 0b1111);
    for (const Resize& resize : {linear, all_nearest}) {
        const auto axes = tables(resize, {2, 3, 3, 3}, {1, 6, 6, 6}).axes;
        CHECK(axes[0].first == Indices{0});
        CHECK(axes[1].first == Indices{0, 0, 1, 1, 2, 2});
        CHECK(axes[2].first == Indices{0, 0, 0, 1, 1, 2});
    }
}

TEST_CASE("scales give each framework's length") {
    const auto length = [](clrs_framework like, int64_t in, double scale, bool keeps_scale) {
        Resize resize = line(like, CLRS_MODE_LINEAR);
        const Shape shape = resize.by_scales(tensor({in}), 1, {scale});
        CHECK((resize.has_scale[0] == 1 && resize.scale[0] == scale) == keeps_scale);
        return shape[0];
    };
    CHECK(length(CLRS_LIKE_EXACT, 5, 1.5, true) == 7);
    CHECK(length(CLRS_LIKE_TORCH, 100, 0.29, true) == 28);
    CHECK(length(CLRS_LIKE_ONNXRUNTIME, 100, 0.29, true) == 29);
    CHECK(length(CLRS_LIKE_OPENCV, 5, 1.5, true) == 8);
    CHECK(length(CLRS_LIKE_OPENCV, 5, 0.5, true) == 2);
    CHECK(length(CLRS_LIKE_PILLOW, 5, 1.5, false) == 8);
    CHECK(length(CLRS_LIKE_OPENCV5, 5, 1.5, true) == 8);
    CHECK(length(CLRS_LIKE_PILLOW13, 5, 1.5, false) == 8);
    CHECK(length(CLRS_LIKE_GGML, 5, 1.5, false) == 7);
}

TEST_CASE("each fit sets the shape and the target") {
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const auto fit = [&](clrs_fit how) {
        return resize.to_sizes(tensor({1, 3, 1080, 1920}), CLRS_AXES_2D, {225, 225}, how);
    };
    const auto target = [&] {
        return Shape{resize.target_start[2], resize.target_length[2], resize.target_start[3],
                     resize.target_length[3]};
    };
    CHECK(fit(CLRS_FIT_LETTERBOX) == Shape{1, 3, 225, 225});
    CHECK(target() == Shape{49, 127, 0, 225});
    CHECK(fit(CLRS_FIT_CROP) == Shape{1, 3, 225, 225});
    CHECK(target() == Shape{0, 225, -87, 400});
    CHECK(fit(CLRS_FIT_NOT_SMALLER) == Shape{1, 3, 225, 400});
    CHECK(fit(CLRS_FIT_NOT_LARGER) == Shape{1, 3, 127, 225});
    CHECK(resize.scale[2] == 225.0 / 1920);
    CHECK(fit(CLRS_FIT_STRETCH) == Shape{1, 3, 225, 225});
    CHECK(target() == Shape{0, 0, 0, 0});
    CHECK(resize.has_scale[2] == 0);
}

TEST_CASE("shapes follow the source window and the channel order") {
    const int32_t order[] = {2, 1, 0};
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    resize.source_start[2] = 6;
    resize.channel_order = order;
    resize.channel_count = 3;
    CHECK(resize.by_scales(tensor({1, 4, 10, 10}), CLRS_AXES_2D, {2, 2}) == Shape{1, 3, 8, 20});
}

TEST_CASE("a refused size or scale changes nothing") {
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const clrs_tensor source = tensor({1, 3, 10, 10});
    const auto by = [&](double scale) {
        return [&, scale] { resize.by_scales(source, CLRS_AXES_2D, {2, scale}); };
    };
    const auto to = [&](int64_t size, clrs_fit fit) {
        return [&, size, fit] { resize.to_sizes(source, CLRS_AXES_2D, {4, size}, fit); };
    };
    check_refused(CLRS_INVALID, "scales[1] is 0", by(0));
    check_refused(CLRS_INVALID, "leaves nothing", by(0.01));
    check_refused(CLRS_OVER_LIMIT, "length 100000000", by(1e7));
    check_refused(CLRS_INVALID, "sizes[1] is -1", to(-1, CLRS_FIT_STRETCH));
    check_refused(CLRS_INVALID, "no aspect ratio", to(0, CLRS_FIT_CROP));
    check_refused(CLRS_INVALID, "fit is 6", to(4, 6));
    check_refused(CLRS_INVALID, "rank 4", [&] { resize.by_scales(source, 16, {2}); });
    CHECK(resize.has_scale[2] == 0);
}

TEST_CASE("grid rules differ by framework") {
    using Ties = clrs::GridRules::Ties;
    const auto rules = [](clrs_framework like, int rank) {
        return clrs::grid_rules(Sample(like, CLRS_MODE_NEAREST), rank);
    };
    CHECK(rules(CLRS_LIKE_TORCH, 2).fused);
    CHECK_FALSE(rules(CLRS_LIKE_TORCH, 3).fused);
    CHECK(rules(CLRS_LIKE_TORCH, 2).fold_before_rounding);
    CHECK_FALSE(rules(CLRS_LIKE_ONNXRUNTIME, 2).fold_before_rounding);
    CHECK(rules(CLRS_LIKE_ONNXRUNTIME, 2).lone_corner == 1);
    CHECK(rules(CLRS_LIKE_EXACT, 2).ties == Ties::even);
    CHECK(rules(CLRS_LIKE_MNN, 2).ties == Ties::up);
}

TEST_CASE("grid sample refuses what a framework lacks, and bad fields") {
    const auto lacks = [](const std::string& cause, auto... request) {
        check_refused(CLRS_UNSUPPORTED, cause, [&] { clrs::grid_rules(Sample{request...}, 2); });
    };
    lacks("pillow has no grid sample", CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR);
    lacks("pillow13 has no grid sample", CLRS_LIKE_PILLOW13, CLRS_MODE_LINEAR);
    lacks("torch has no mode area", CLRS_LIKE_TORCH, CLRS_MODE_AREA);
    lacks("mnn has no mode cubic", CLRS_LIKE_MNN, CLRS_MODE_CUBIC);
    lacks("mnn has no reflection", CLRS_LIKE_MNN, CLRS_MODE_LINEAR, CLRS_PADDING_REFLECTION);
    lacks("torch has no wrap", CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_PADDING_WRAP);
    lacks("opencv has no normalised grid", CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR);

    const auto invalid = [](const std::string& cause, auto clrs_sample::*field, auto value) {
        clrs_sample sample = Sample(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC);
        sample.*field = value;
        check_refused(CLRS_INVALID, cause, [&] { clrs::grid_rules(sample, 2); });
    };
    invalid("sample.warp is 7", &clrs_sample::warp, 7);
    invalid("sample.filter is 0", &clrs_sample::filter, 0);
    invalid("sample.padding is 4", &clrs_sample::padding, 4);
    invalid("sample.arithmetic is 10", &clrs_sample::arithmetic, 10);
    invalid("sample.reserved is 1", &clrs_sample::reserved, 1);
    invalid("sample.fill is inf", &clrs_sample::fill, HUGE_VAL);
    invalid("sample.cubic_coefficient is inf", &clrs_sample::cubic_coefficient, HUGE_VAL);
}
