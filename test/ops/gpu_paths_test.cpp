// Each path through the GPU resize kernels gives the reference's result, and is the path that was
// taken.
#include "ops/paths.hpp"
#include "support/opencl.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gpu_paths_test {

using namespace cases;

namespace {

const Kernels gpu{"gpu"};

Resize exact(clrs_mode mode, uint32_t flags = 0, uint32_t axes = CLRS_AXES_2D) {
    return Resize(CLRS_LIKE_EXACT, mode, flags, axes);
}

bool device_is_nvidia() {
    const std::string vendor = cl::Device(runtime().device(), true).getInfo<CL_DEVICE_VENDOR>();
    return vendor.find("NVIDIA") != std::string::npos;
}

// Whole runs; outputs that fall on pixels; an odd width; several bands; fewer rows.
const std::vector<Shapes> long_rows{{{2, 3, 4, 64}, {2, 3, 8, 128}},
                                    {{1, 3, 9, 40}, {1, 3, 27, 120}},
                                    {{1, 3, 5, 65}, {1, 3, 9, 261}},
                                    {{1, 3, 70, 50}, {1, 3, 150, 258}},
                                    {{1, 3, 61, 500}, {1, 3, 7, 333}}};

// Several tiles across; several down; few pixels; a steep ratio.
const std::vector<Shapes> shrinking{{{1, 3, 12, 1500}, {1, 3, 5, 411}},
                                    {{2, 3, 300, 40}, {2, 3, 77, 9}},
                                    {{1, 3, 9, 11}, {1, 3, 2, 2}},
                                    {{1, 3, 100, 120}, {1, 3, 10, 11}}};

}  // namespace

TEST_CASE("a GPU stores long rows in runs, where they are aligned", "[resize][gpu][any-class]") {
    const Path copied{"upscale", {"dense_rows"}};
    const Path blended{"interp", {"dense_rows", "constant_tap_step"}};
    for (const unsigned view : {0U, unsigned{shifted}, shifted | padded}) {
        const Forms forms{f16, viewed(f16, view)};
        expect_path(gpu, copied, exact(CLRS_MODE_NEAREST), forms, long_rows);
        expect_path(gpu, blended, exact(CLRS_MODE_LINEAR), forms, long_rows);
    }
    const std::vector<Shapes> whole_runs{long_rows[0], long_rows[1]};
    expect_path(gpu, with(copied, "stored_runs"), exact(CLRS_MODE_NEAREST), {f16, f16}, whole_runs);
    expect_path(gpu, with(blended, "stored_runs"), exact(CLRS_MODE_LINEAR), {f16, f16}, whole_runs);
    expect_path(gpu, {"interp", {}, {"stored_runs"}}, exact(CLRS_MODE_LINEAR),
                {f16, viewed(f16, shifted)}, whole_runs);

    expect_path(gpu, blended, exact(CLRS_MODE_CUBIC), {f32, f32}, long_rows);
    expect_path(gpu, blended, Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), {u8_nhwc, u8_nhwc},
                long_rows);
    expect_path(gpu, with(blended, "blended_planes"), exact(CLRS_MODE_LINEAR, 0, CLRS_AXES_3D),
                {f32, f32}, {{{2, 2, 3, 5, 50}, {2, 2, 7, 9, 101}}});
}

TEST_CASE("a GPU spreads a source that is narrower than the filter", "[resize][gpu][any-class]") {
    const std::vector<Shapes> table{{{2, 2, 5, 1}, {2, 2, 16, 32}},
                                    {{2, 2, 1, 3}, {2, 2, 16, 32}},
                                    {{2, 2, 5, 2}, {2, 2, 16, 32}}};
    expect_path(gpu, {"interp", {}}, exact(CLRS_MODE_CUBIC), {f32, f32}, table);
    expect_path(gpu, {"interp", {}}, Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), {u8_nhwc, u8_nhwc},
                {table[0]});
}

TEST_CASE("a GPU keeps up to eight taps in registers", "[resize][gpu][any-class]") {
    expect_path(gpu, {"interp", {}}, exact(CLRS_MODE_LANCZOS), {f32, f32},
                {{{1, 3, 7, 40}, {1, 3, 21, 120}}});
    expect_path(gpu, {"interp", {}}, Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), {u8_nhwc, u8_nhwc},
                {{{2, 3, 70, 90}, {2, 3, 37, 47}}});
    expect_path(gpu, {"interp", {"slices_first"}}, Resize(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR),
                {u8_nhwc, f16}, {{{2, 3, 40, 190}, {2, 3, 27, 130}}});
}

TEST_CASE("a GPU makes a strip again only if it has met a hole", "[resize][gpu][any-class]") {
    const auto with_pixel = [](double value) {
        return [value](const JobOptions& options) {
            std::vector<double> values(3 * 4 * 64, 1);
            values[65] = value;
            return resize_job(exact(CLRS_MODE_LINEAR), {f16, {1, 3, 4, 64}, values},
                              {f16, {1, 3, 8, 128}}, options);
        };
    };
    expect_path(gpu, {"interp", {"mended_holes"}}, with_pixel(NAN));
    expect_path(gpu, {"interp", {}, {"mended_holes"}}, with_pixel(60000));
}

TEST_CASE("a GPU makes a wide filter's column again only if it has met a hole",
          "[resize][gpu][any-class]") {
    const auto with_pixel = [](double value) {
        return [value](const JobOptions& options) {
            std::vector<double> values(3 * 90 * 64, 1);
            values[40 * 64] = value;
            return resize_job(exact(CLRS_MODE_LANCZOS, CLRS_ANTIALIAS),
                              {f32, {1, 3, 90, 64}, values}, {f32, {1, 3, 30, 16}}, options);
        };
    };
    expect_path(gpu, {"convolve", {"mended_holes"}}, with_pixel(NAN));
    expect_path(gpu, {"convolve", {}, {"mended_holes"}}, with_pixel(60000));
}

TEST_CASE("a GPU loads a wide filter's rows in runs, where they are aligned",
          "[resize][gpu][any-class]") {
    const Resize lanczos = exact(CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
    // Several tiles across; planes that share a tile.
    const std::vector<Shapes> table{{{1, 3, 12, 1500}, {1, 3, 5, 411}},
                                    {{2, 3, 30, 44}, {2, 3, 7, 9}}};
    for (const Form& form : {f32, f32_nhwc}) {
        expect_path(gpu, {"convolve", {"loaded_runs"}}, lanczos, {form, form}, table);
        expect_path(gpu, {"convolve", {}, {"loaded_runs"}}, lanczos, {viewed(form, shifted), form},
                    table);
    }
}

TEST_CASE("a GPU shares taps between the columns of an upscale", "[resize][gpu][any-class]") {
    // Runs of four, two and one; outputs that fall on pixels; a narrow row; a ratio near 1.
    const std::vector<Shapes> table{
        {{2, 3, 4, 64}, {2, 3, 8, 128}}, {{1, 3, 9, 37}, {1, 3, 4, 102}},
        {{1, 3, 5, 65}, {1, 3, 9, 131}}, {{1, 3, 9, 40}, {1, 3, 27, 120}},
        {{2, 3, 7, 7}, {2, 3, 14, 14}},  {{1, 3, 6, 99}, {1, 3, 7, 100}}};
    const std::vector<Shapes> in_runs{table[0], table[1], table[3], table[5]};
    for (const auto& [mode, form] : {std::pair{CLRS_MODE_LINEAR, f16}, {CLRS_MODE_CUBIC, f32}}) {
        expect_path(gpu, {"interp", {"dense_rows"}}, exact(mode), {form, form}, table);
        expect_path(gpu, {"interp", {"reused_taps"}}, exact(mode), {form, form}, in_runs);
    }
}

TEST_CASE("a GPU carries rows from band to band", "[resize][gpu][any-class]") {
    // Shared rows; bands that are cut short; no shared rows; some of each.
    const std::vector<Shapes> table{{{2, 2, 30, 6}, {2, 2, 61, 12}},
                                    {{1, 2, 5, 6}, {1, 2, 190, 12}},
                                    {{1, 2, 200, 6}, {1, 2, 31, 12}},
                                    {{1, 2, 70, 6}, {1, 2, 47, 12}}};
    const Kernels walking{"gpu", "repeats=5"};
    const Path carried{"interp", {"carried_rows"}};
    expect_path(walking, carried, exact(CLRS_MODE_LINEAR), {f16, f16}, table);
    expect_path(walking, carried, exact(CLRS_MODE_CUBIC), {f32, f32}, table);
    expect_path(walking, carried, exact(CLRS_MODE_LINEAR, 0, CLRS_AXES_3D), {f32, f32},
                {{{1, 2, 3, 30, 6}, {1, 2, 7, 61, 12}}});
}

TEST_CASE("a GPU moves adjacent channels as vectors", "[resize][gpu][any-class]") {
    // Twelve channels take runs of half the length.
    const std::vector<Shapes> table{{{2, 8, 3, 5}, {2, 8, 7, 9}},
                                    {{1, 72, 9, 8}, {1, 72, 4, 21}},
                                    {{2, 12, 3, 5}, {2, 12, 7, 9}}};
    const std::vector<std::string> runs{"loaded_runs", "stored_runs"};
    for (const auto& [kernel, mode] :
         {std::pair{"upscale", CLRS_MODE_NEAREST}, {"interp", CLRS_MODE_LINEAR}}) {
        expect_path(gpu, {kernel, runs}, exact(mode), {f16_nhwc, f16_nhwc}, table);
        expect_path(gpu, {kernel, {}, runs}, exact(mode), {f16_nhwc, viewed(f16_nhwc, shifted)},
                    table);
    }
}

TEST_CASE("a GPU writes an image's rows in pairs", "[resize][image][gpu][any-class]") {
    // Odd heights start later planes on odd rows. At an uneven ratio, a pair shares its window.
    const std::vector<Shapes> table{{{3, 9, 5, 7}, {3, 9, 10, 14}},
                                    {{3, 5, 20, 6}, {3, 5, 47, 9}},
                                    {{3, 4, 30, 6}, {3, 4, 7, 3}},
                                    {{2, 4, 2, 2}, {2, 4, 3, 5}}};
    const Kernels paired{"gpu", "phases=2 repeats=3"};
    for (const unsigned view : {0U, unsigned{shifted}}) {
        const Forms forms{f16_image, viewed(f16_image, view)};
        expect_path(paired, {"upscale", {"paired_rows"}}, exact(CLRS_MODE_NEAREST), forms, table);
        expect_path(paired, {"interp", {"paired_rows"}}, exact(CLRS_MODE_LINEAR), forms, table);
        expect_path(paired, {"upscale", {"paired_rows"}}, exact(CLRS_MODE_NEAREST, 0, CLRS_AXES_3D),
                    forms, {{{3, 5, 3, 2, 4}, {3, 5, 7, 5, 8}}});
    }
}

TEST_CASE("an item whose first run is an unused slice makes its others",
          "[resize][image][gpu][any-class]") {
    const Form texture{CLRS_F16, CLRS_LAYOUT_LITERT_TEXTURE};
    expect_path({"gpu", "elements=12 width=1"}, {"upscale", {}}, exact(CLRS_MODE_NEAREST),
                {texture, texture}, {{{1, 12, 2, 2}, {1, 12, 4, 4}}});
}

TEST_CASE("a later launch clamps what an earlier one overshot", "[resize][gpu][any-class]") {
    Resize resize = exact(CLRS_MODE_LINEAR, CLRS_ANTIALIAS, CLRS_AXES_3D);
    resize.filter[2] = CLRS_FILTER_CUBIC;
    resize.integer_arithmetic = CLRS_LIKE_OPENCV;
    std::vector<double> step(64 * 4 * 4, 0);
    std::fill(step.begin() + 32 * 4 * 4, step.end(), 65535);
    const Outcome outcome = enqueue(resize_job(resize, {{CLRS_U16, nchw}, {1, 1, 64, 4, 4}, step},
                                               {f32, {1, 1, 8, 8, 8}}, gpu.options()));
    REQUIRE(outcome.kernels.size() == 2);
    CHECK(*std::min_element(outcome.values.begin(), outcome.values.end()) == 0);
    CHECK(*std::max_element(outcome.values.begin(), outcome.values.end()) == 65535);
}

TEST_CASE("a GPU does both passes of a wide filter in one launch", "[resize][gpu][any-class]") {
    const Resize lanczos = exact(CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
    expect_path(gpu, {"convolve", {}}, lanczos, {f32, f32}, shrinking);
    expect_path(gpu, {"convolve", {}}, lanczos, {f32_nhwc, f32_nhwc}, shrinking);
    // Outputs that fall on a pixel have one tap, and so start after the next output's window.
    const Shapes stepping_back{{1, 3, 7, 41}, {1, 3, 21, 13}};
    expect_path(gpu, {"convolve", {}}, lanczos, {f32, f32}, {stepping_back});
    // Many small planes share a tile, and the last tile has fewer.
    expect_path(gpu, {"convolve", {}}, lanczos, {f32, f32},
                {{{2, 37, 30, 30}, {2, 37, 6, 5}}, {{29, 1, 12, 40}, {29, 1, 1, 1}}});

    Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    expect_path(gpu, {"convolve_fixed", {}}, pillow, {u8_nhwc, u8_nhwc}, {stepping_back});
    expect_path(gpu, {"convolve_fixed", {}}, pillow, {u8_nhwc, u8_nhwc},
                {{{2, 3, 9, 200}, {2, 3, 9, 41}}, {{2, 3, 40, 11}, {2, 3, 9, 11}}});
    expect_path(gpu, {"convolve_fixed", {}}, pillow, {u8_nhwc, u8_nhwc}, shrinking);
    // Only the large ring holds this window.
    expect_path(gpu, {"convolve_fixed", {}}, pillow, {u8_nhwc, u8_nhwc},
                {{{1, 3, 400, 30}, {1, 3, 9, 7}}});
    constexpr std::array<float, 3> mean{124, 116, 104};
    pillow.channel_count = 3;
    pillow.mean = mean.data();
    expect_path(gpu, {"convolve_fixed", {}}, pillow, {u8_nhwc, f16}, shrinking);
}

TEST_CASE("a GPU loads pictures of one or three channels in words", "[resize][gpu][any-class]") {
    const Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    const Path in_words{"convolve_fixed", {"word_loads"}};
    for (const unsigned view : {0U, shifted | padded}) {
        expect_path(gpu, in_words, pillow, {viewed(u8_nhwc, view), u8_nhwc}, shrinking);
        expect_path(gpu, in_words, pillow, {{CLRS_U8, nchw, view}, u8_nhwc}, shrinking);
    }
    expect_path({"gpu", "phases=2"}, with(in_words, "shared_column"), pillow, {u8_nhwc, u8_nhwc},
                shrinking);
    expect_path(gpu, {"convolve_fixed", {}, {"word_loads"}}, pillow, {u8_nhwc, u8_nhwc},
                {{{2, 4, 30, 170}, {2, 4, 7, 41}}, {{2, 67, 30, 170}, {2, 67, 7, 41}}});
}

// The unused lanes lie far past the end of the table of channels, where Oclgrind would see a read.
TEST_CASE("word loads look up no channel for an unused lane", "[resize][kernels][gpu][any-class]") {
    Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    constexpr std::array<int32_t, 3> reversed{2, 1, 0};
    pillow.channel_count = 3;
    pillow.channel_order = reversed.data();
    Operand destination({CLRS_U8, nc4hw4}, {1, 3, 1, 2});
    destination.tensor.lanes = destination.tensor.strides[3] = 64;
    expect_path(gpu, {"convolve_fixed", {"word_loads"}}, [&](const JobOptions& options) {
        return resize_job(pillow, {{CLRS_U8, nchw}, {1, 3, 1, 8}}, destination, options);
    });
}

TEST_CASE("pooling two by two keeps an infinity to its own cell", "[resize][gpu][any-class]") {
    std::vector<double> values(128, 1);
    values[36] = HUGE_VAL;
    const Outcome outcome =
        enqueue(resize_job(Resize(CLRS_LIKE_TORCH, CLRS_MODE_AREA), {f32, {1, 2, 8, 8}, values},
                           {f32, {1, 2, 4, 4}}, gpu.options()));
    std::vector<double> expected(32, 1);
    expected[10] = HUGE_VAL;
    CHECK(outcome.values == expected);
}

TEST_CASE("a GPU prefetches, and NVIDIA's uses its own instructions, to the same results",
          "[resize][image][gpu][any-class]") {
    const auto compare = [](const Resize& resize, const Form& form, const Shapes& shapes) {
        const auto run = [&](const std::string& launch_shape) {
            return support::expect_resize(resize, {form, shapes.from}, {form, shapes.to},
                                          Kernels{"gpu", launch_shape}.options());
        };
        const Outcome portable = run("ptx=0");
        const Outcome usual = run("");
        CHECK((portable.kernels.at(0).options != usual.kernels.at(0).options) ==
              device_is_nvidia());
        CHECK(portable.values == usual.values);
    };
    const Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    compare(exact(CLRS_MODE_LINEAR), f16_image, long_rows[2]);
    compare(Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), u8_nhwc, long_rows[4]);
    compare(pillow, u8_nhwc, shrinking[0]);
    if (device_is_nvidia()) {
        expect_path(gpu, {"convolve_fixed", {"dot_products"}}, pillow, {u8_nhwc, u8_nhwc},
                    {shrinking[0]});
    }
    expect_path({"gpu", "prefetch=1"}, {"interp", {"prefetch"}}, exact(CLRS_MODE_LINEAR),
                {f32, f32}, {long_rows[3]});
}

TEST_CASE("a picture shrinks to one pixel", "[resize][gpu][any-class]") {
    for (const int64_t channels : {2, 3}) {
        for (const Form& form : {f32, f32_nhwc}) {
            support::expect_resize(exact(CLRS_MODE_LINEAR), {form, {2, channels, 5, 6}},
                                   {form, {2, channels, 1, 1}}, gpu.options());
        }
    }
}

}  // namespace gpu_paths_test
