// The folds, patches and 8-bit results of upscale and interp are right, and are the paths taken.
#include "ops/paths.hpp"

#include <cmath>
#include <numeric>

namespace gpu_rows_test {

using namespace cases;

namespace {

const Kernels gpu{"gpu"};
const Kernels patched{"gpu", "group=64 elements=2 width=16 repeats=3 patch=256"};

const Resize nearest(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST);
const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);

// Several planes in a row; a count that ends on no sector; a shrink; a source of one column.
const std::vector<Shapes> small_planes{{{4, 16, 7, 7}, {4, 16, 14, 14}},
                                       {{1, 11, 9, 5}, {1, 11, 13, 9}},
                                       {{3, 8, 9, 11}, {3, 8, 5, 7}},
                                       {{2, 12, 3, 1}, {2, 12, 7, 5}}};

// Several teams across and strips down; whole rows; a last team that is moved back.
const std::vector<Shapes> pictures{{{2, 3, 40, 150}, {2, 3, 29, 101}},
                                   {{3, 3, 21, 9}, {3, 3, 40, 16}},
                                   {{2, 3, 9, 70}, {2, 3, 20, 131}}};

}  // namespace

TEST_CASE("a GPU folds small planes into one row", "[resize][gpu][any-class]") {
    for (const unsigned view : {0U, unsigned{shifted}}) {
        const Forms forms{viewed(f16, view), viewed(f16, view)};
        // No formula gives a folded row's indices.
        expect_path(gpu, {"upscale", {"dense_rows"}, {"index_formula"}}, nearest, forms,
                    {small_planes[0], small_planes[1], small_planes[3]});
        expect_path(gpu, {"interp", {"folded_windows"}}, linear, forms, small_planes);
    }
    expect_path(gpu, {"upscale", {"index_formula"}}, nearest, {f16, viewed(f16, padded)},
                {small_planes[0]});
    expect_path(gpu, {"interp", {"folded_windows"}}, Resize(CLRS_LIKE_TORCH, CLRS_MODE_AREA),
                {f32, f32}, {small_planes[2]});
    expect_path(gpu, {"upscale", {}}, linear, {f16, f16}, {{{2, 8, 1, 1}, {2, 8, 65, 65}}});
}

TEST_CASE("planes whose rows share elements are not folded", "[resize][gpu][any-class]") {
    for (const int64_t row_stride : {0, 4}) {
        clresample::Tensor from(CLRS_F32, {1, 16, 5, 5});
        from.strides[2] = row_stride;
        const clresample::Tensor to(CLRS_F32, {1, 16, 9, 9});
        std::vector<float> source(from.extent().bytes / sizeof(float));
        std::iota(source.begin(), source.end(), 0.0F);
        const auto run = [&](const clresample::Runtime& runtime) {
            std::vector<float> result(to.extent().bytes / sizeof(float));
            runtime.plan(linear, from, to)
                .run({source.data(), from.extent().bytes, result.data(), to.extent().bytes});
            return result;
        };
        const std::vector<float> tuned = run(runtime_of_class("gpu"));
        const std::vector<float> plain = run(runtime_of_class("plain"));
        CHECK(std::equal(tuned.begin(), tuned.end(), plain.begin(),
                         [](float a, float b) { return std::abs(a - b) < 1e-3F; }));
    }
}

TEST_CASE("a hole in a folded plane stays in its windows", "[resize][gpu][any-class]") {
    // At three times the size, some outputs fall on pixels and have padded windows.
    std::vector<double> values(8 * 4 * 5, 1);
    values[27] = NAN;
    values[66] = HUGE_VAL;
    expect_path(gpu, {"interp", {"folded_windows", "mended_holes"}}, [&](const auto& options) {
        return resize_job(linear, {f16, {1, 8, 4, 5}, values}, {f16, {1, 8, 12, 15}}, options);
    });
}

TEST_CASE("a GPU fills 8-bit results as it rounds them", "[resize][gpu][any-class]") {
    // The last is a half as a float, and so goes to the even side.
    for (const auto& [fill, stored] : {std::pair{-5.0, -5}, {-300.0, -128}, {0.50000001, 0}}) {
        Resize letterbox = linear;
        letterbox.target_start[3] = 4;
        letterbox.fill = fill;
        const Outcome outcome = enqueue(resize_job(
            letterbox, {f32, {1, 3, 8, 8}}, {{CLRS_I8, nchw}, {1, 3, 16, 20}}, gpu.options()));
        CHECK(outcome.kernels.at(0).name == std::string("interp"));
        CHECK(outcome.values.at(0) == stored);
    }
}

TEST_CASE("a GPU copies a buffer's patches in aligned runs", "[resize][gpu][any-class]") {
    const Path in_runs{"interp", {"patch_runs"}};
    const Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR);
    for (const unsigned view : {0U, shifted | padded}) {
        expect_path(patched, in_runs, pillow, {viewed(u8_nhwc, view), u8_nhwc}, pictures);
    }
    expect_path(patched, with(in_runs, "slices_first"), pillow, {u8_nhwc, f16}, {pictures[0]});
    expect_path(patched, with(in_runs, "folded_windows"), linear, {f16, f16}, {small_planes[0]});
    expect_path(patched, with(in_runs, "blended_planes"),
                Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, CLRS_AXES_3D), {f32, f32},
                {{{2, 2, 3, 5, 51}, {2, 2, 7, 9, 101}}});
}

TEST_CASE("a GPU copies an image's patches", "[resize][image][gpu][any-class]") {
    expect_path({"gpu", "group=64 width=16 phases=2 repeats=3 patch=256"},
                {"interp", {"patch_texels", "paired_rows"}},
                Resize(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC), {viewed(f16_image, shifted), f16_image},
                {pictures[1], {{2, 9, 9, 70}, {2, 9, 21, 131}}});
}

TEST_CASE("a band that outgrows its patch is read from the source", "[resize][gpu][any-class]") {
    expect_path({"gpu", "patch=1"}, {"interp", {"dense_rows"}, {"patch_runs"}}, linear, {f16, f16},
                {pictures[2]});
}

}  // namespace gpu_rows_test
