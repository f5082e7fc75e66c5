// Each path through the GPU kernels gives the reference's result, and is the path that was taken.
#include "ops/paths.hpp"
#include "support/opencl.hpp"

#include <array>

using namespace cases;

namespace {

JobOptions on_gpu_kernels(const std::string& launch_shape = "") {
    return {&runtime_of_class("gpu", launch_shape)};
}

void expect_path(const Path& path, const Resize& resize, const Forms& forms,
                 const std::vector<Shapes>& table) {
    expect_path_on(on_gpu_kernels(), path, resize, forms, table);
}

void expect_sample_path(const Path& path, const Sample& sample, const Forms& forms,
                        const std::vector<Shapes>& table) {
    for (const Shapes& shapes : table) {
        CAPTURE(shapes.from, shapes.to);
        const Operand coordinates(f32, coordinates_shape(sample.warp, shapes.to, shapes.to[0]));
        check_path(support::expect_sample(sample, {forms.from, shapes.from}, coordinates,
                                          {forms.to, shapes.to}, on_gpu_kernels()),
                   path);
    }
}

Resize exact(clrs_mode mode, uint32_t flags = 0, uint32_t axes = CLRS_AXES_2D) {
    return Resize(CLRS_LIKE_EXACT, mode, flags, axes);
}

// Whole runs; outputs that fall on pixels; an odd width; several bands; fewer rows.
const std::vector<Shapes> long_rows{{{2, 3, 4, 64}, {2, 3, 8, 128}},
                                    {{1, 3, 9, 40}, {1, 3, 27, 120}},
                                    {{1, 3, 5, 65}, {1, 3, 9, 131}},
                                    {{1, 3, 70, 50}, {1, 3, 150, 98}},
                                    {{1, 3, 61, 500}, {1, 3, 7, 333}}};

// Several tiles across; several down; few pixels; a steep ratio.
const std::vector<Shapes> shrinking{{{1, 3, 12, 1500}, {1, 3, 5, 411}},
                                    {{2, 3, 300, 40}, {2, 3, 77, 9}},
                                    {{1, 3, 9, 11}, {1, 3, 2, 2}},
                                    {{1, 3, 100, 120}, {1, 3, 10, 11}}};

}  // namespace

TEST_CASE("a GPU stores long rows in runs", "[resize][gpu][any-class]") {
    for (const unsigned view : {0U, unsigned{shifted}, shifted | padded}) {
        const Forms forms{f16, viewed(f16, view)};
        expect_path({"upscale", {"DENSE", "COPY_BITS"}}, exact(CLRS_MODE_NEAREST), forms,
                    long_rows);
        expect_path({"interp", {"DENSE", "ADJACENT_TAPS", "X_TAPS=2"}}, exact(CLRS_MODE_LINEAR),
                    forms, long_rows);
    }
    expect_path({"interp", {"DENSE", "X_TAPS=4"}}, exact(CLRS_MODE_CUBIC), {f32, f32}, long_rows);
    expect_path({"interp", {"DENSE", "INTERLEAVED", "OPENCV_LINEAR"}},
                Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), {u8_nhwc, u8_nhwc}, long_rows);
    expect_path({"interp", {"DENSE", "BLEND_Z"}}, exact(CLRS_MODE_LINEAR, 0, CLRS_AXES_3D),
                {f32, f32}, {{{2, 2, 3, 5, 50}, {2, 2, 7, 9, 101}}});
}

TEST_CASE("a GPU moves adjacent channels as vectors", "[resize][gpu][any-class]") {
    const std::vector<Shapes> table{{{2, 8, 3, 5}, {2, 8, 7, 9}}, {{1, 72, 9, 8}, {1, 72, 4, 21}}};
    for (const unsigned view : {0U, unsigned{shifted}}) {
        const Forms forms{f16_nhwc, viewed(f16_nhwc, view)};
        expect_path({"upscale", {"LOAD_RUNS", "RUN=8"}}, exact(CLRS_MODE_NEAREST), forms, table);
        expect_path({"interp", {"LOAD_RUNS", "RUN=8"}}, exact(CLRS_MODE_LINEAR), forms, table);
    }
}

TEST_CASE("a GPU writes an image's rows in pairs", "[resize][image][gpu][any-class]") {
    // Odd heights start later planes on odd rows.
    const std::vector<Shapes> table{{{3, 9, 5, 7}, {3, 9, 10, 14}},
                                    {{3, 5, 20, 6}, {3, 5, 47, 9}},
                                    {{3, 4, 30, 6}, {3, 4, 7, 3}},
                                    {{2, 4, 2, 2}, {2, 4, 3, 5}}};
    const JobOptions paired = on_gpu_kernels("phases=2");
    for (const unsigned view : {0U, unsigned{shifted}}) {
        const Forms forms{f16_image, viewed(f16_image, view)};
        expect_path_on(paired, {"upscale", {"PHASES=2"}}, exact(CLRS_MODE_NEAREST), forms, table);
        expect_path_on(paired, {"interp", {"PHASES=2"}}, exact(CLRS_MODE_LINEAR), forms, table);
        expect_path_on(paired, {"upscale", {"PHASES=2"}}, exact(CLRS_MODE_NEAREST, 0, CLRS_AXES_3D),
                       forms, {{{3, 5, 3, 2, 4}, {3, 5, 7, 5, 8}}});
    }
}

TEST_CASE("a GPU does both passes of a wide filter in one launch", "[resize][gpu][any-class]") {
    const Resize lanczos = exact(CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
    expect_path({"convolve", {}}, lanczos, {f32, f32}, shrinking);
    expect_path({"convolve", {"INTERLEAVED"}}, lanczos, {f32_nhwc, f32_nhwc}, shrinking);
    // Outputs that fall on a pixel have one tap, and so start after the next output's window.
    const std::vector<Shapes> stepping_back{{{1, 3, 7, 40}, {1, 3, 21, 120}},
                                            {{1, 3, 7, 41}, {1, 3, 21, 13}}};
    expect_path({"convolve", {}}, lanczos, {f32, f32}, stepping_back);

    Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    expect_path({"convolve_fixed", {}}, pillow, {u8_nhwc, u8_nhwc}, {stepping_back[1]});
    expect_path({"convolve_fixed", {}}, pillow, {u8_nhwc, u8_nhwc},
                {{{2, 3, 9, 11}, {2, 3, 9, 200}}, {{2, 3, 9, 11}, {2, 3, 200, 11}}});
    expect_path({"convolve_fixed", {"RING_ROWS=64"}}, pillow, {u8_nhwc, u8_nhwc}, shrinking);
    expect_path({"convolve_fixed", {"RING_ROWS=256"}}, pillow, {u8_nhwc, u8_nhwc},
                {{{1, 3, 400, 30}, {1, 3, 9, 7}}});
    constexpr std::array<float, 3> mean{124, 116, 104};
    pillow.channel_count = 3;
    pillow.mean = mean.data();
    expect_path({"convolve_fixed", {"NORMALIZE"}}, pillow, {u8_nhwc, f16}, shrinking);
}

TEST_CASE("a picture shrinks to one pixel", "[resize][gpu][any-class]") {
    for (const int64_t channels : {2, 3}) {
        for (const Form& form : {f32, f32_nhwc}) {
            support::expect_resize(exact(CLRS_MODE_LINEAR), {form, {2, channels, 5, 6}},
                                   {form, {2, channels, 1, 1}}, on_gpu_kernels());
        }
    }
}

TEST_CASE("a GPU samples few channels at once, and many as a team", "[sample][gpu][any-class]") {
    const Sample linear(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    expect_sample_path({"grid_sample", {"ONE_BLOCK", "ELEMENTS=3", "ADJACENT_TAPS"}}, linear,
                       {f32, f32}, {{{2, 3, 7, 9}, {2, 3, 70, 131}}});
    for (const unsigned view : {0U, unsigned{shifted}}) {
        const Forms forms{f16_nhwc, viewed(f16_nhwc, view)};
        expect_sample_path({"grid_sample", {"TEAMS", "LOAD_RUNS=1", "RUN=8"}}, linear, forms,
                           {{{2, 8, 5, 6}, {2, 8, 9, 7}}, {{1, 328, 4, 5}, {1, 328, 3, 19}}});
        expect_sample_path({"grid_sample", {"TEAMS", "RUN=1"}}, linear, forms,
                           {{{2, 67, 5, 6}, {2, 67, 9, 7}}});
    }
}

TEST_CASE("a GPU stages planes that it reads many times", "[sample][gpu][any-class]") {
    const bool has_room =
        cl::Device(runtime().device(), true).getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >= 48 << 10;
    const Path plain{"grid_sample", {}};
    const Path staged = has_room ? with(plain, "STAGED") : plain;
    const Sample linear(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    for (const unsigned view : {0U, shifted | padded}) {
        const Forms forms{viewed(f32, view), viewed(f32, view)};
        // Several channels; a width that leaves items idle; a plane that is staged in part.
        expect_sample_path(staged, linear, forms,
                           {{{2, 7, 5, 6}, {2, 7, 700, 4}}, {{2, 4, 3, 4}, {2, 4, 9, 13}}});
        expect_sample_path(has_room ? with(staged, "ELEMENTS=1") : plain, linear, forms,
                           {{{1, 4, 100, 125}, {1, 4, 6400, 4}}});
    }
    expect_sample_path(staged, Sample(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION),
                       {f16, f32}, {{{2, 5, 4, 6}, {2, 5, 30, 7}}});
    expect_sample_path(staged, Sample(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST), {f16, f16},
                       {{{2, 5, 2, 3, 4}, {2, 5, 5, 9, 7}}});
}
