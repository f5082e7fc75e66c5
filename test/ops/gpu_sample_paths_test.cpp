// Each path through the GPU sampling kernels gives the reference's result, and is the path that was
// taken.
#include "ops/paths.hpp"
#include "support/opencl.hpp"

#include <array>
#include <cfloat>
#include <cmath>

namespace gpu_sample_paths_test {

using namespace cases;

namespace {

const Kernels gpu{"gpu"};

bool device_has_48k_of_local_memory() {
    return cl::Device(runtime().device(), true).getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >= 48 << 10;
}

// A grid for `destination` that turns about the centre, and reaches `zoom` times as far as usual.
Operand turning_grid(const Shape& destination, double angle, double zoom) {
    reference::Array grid(coordinates_shape(CLRS_WARP_GRID, destination, destination[0]));
    reference::for_each_index(grid.shape, [&](const reference::Index& index) {
        const double x = (2 * double(index[2]) + 1) / double(destination[3]) - 1;
        const double y = (2 * double(index[1]) + 1) / double(destination[2]) - 1;
        const double turn = angle * double(index[0] + 1);
        grid[index] = zoom * (index[3] == 0 ? x * std::cos(turn) - y * std::sin(turn)
                                            : x * std::sin(turn) + y * std::cos(turn));
    });
    return {f32, grid.shape, grid.values};
}

}  // namespace

TEST_CASE("a GPU samples few channels at once, and many as a team", "[sample][gpu][any-class]") {
    const Sample linear(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    expect_path(gpu, {"grid_sample", {"all_channels_at_once", "adjacent_taps"}}, linear, {f32, f32},
                {{{2, 3, 7, 9}, {2, 3, 70, 131}}});
    const Path in_runs{"grid_sample", {"loaded_runs", "stored_runs"}};
    const Path singly{"grid_sample", {"channel_teams"}, in_runs.taken};
    const Shapes many{{1, 328, 4, 5}, {1, 328, 3, 19}};
    const Shapes odd{{2, 67, 5, 6}, {2, 67, 9, 7}};
    expect_path(gpu, in_runs, linear, {f16_nhwc, f16_nhwc}, {{{2, 8, 5, 6}, {2, 8, 9, 7}}});
    expect_path(gpu, with(in_runs, "channel_teams"), linear, {f16_nhwc, f16_nhwc}, {many});
    expect_path(gpu, singly, linear, {f16_nhwc, f16_nhwc}, {odd});
    expect_path(gpu, singly, linear, {f16_nhwc, viewed(f16_nhwc, shifted)}, {many, odd});
}

TEST_CASE("a GPU pads no tap of points that lie clear of the edges", "[sample][gpu][any-class]") {
    const auto zoomed = [](clrs_mode mode, clrs_padding padding, double zoom) {
        return [=](const JobOptions& options) {
            const Shape shape{2, 3, 40, 131};
            return sample_job(Sample(CLRS_LIKE_TORCH, mode, padding), {f32, shape},
                              turning_grid(shape, 0.1, zoom), {f32, shape}, options);
        };
    };
    const Path clear{"grid_sample", {"clear_points"}};
    expect_path(gpu, clear, zoomed(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, 1.1));
    expect_path(gpu, clear, zoomed(CLRS_MODE_NEAREST, CLRS_PADDING_BORDER, 1.1));
    expect_path(gpu, clear, zoomed(CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION, 1.1));
    expect_path(gpu, {"grid_sample", {}, clear.taken},
                zoomed(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, 900));
}

TEST_CASE("a GPU samples an 8-bit picture by words", "[sample][gpu][any-class]") {
    const Path by_words{"grid_picture", {"word_loads"}};
    Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, CLRS_PADDING_WRAP);
    sample.warp = CLRS_WARP_PERSPECTIVE;
    for (const int64_t channels : {3, 4}) {
        const Forms forms{viewed(u8_nhwc, shifted | padded), u8_nhwc};
        expect_path(gpu, by_words, sample, forms, {{{1, channels, 20, 61}, {2, channels, 35, 41}}});
        expect_path(gpu, {"grid_picture", {}, by_words.taken}, sample, forms,
                    {{{2, channels, 5, 3}, {2, channels, 3, 5}}});
    }

    constexpr std::array<int32_t, 3> order{2, 1, 0};
    constexpr std::array<float, 3> fill{114, 0, 255}, mean{124, 116, 104};
    sample.warp = CLRS_WARP_AFFINE;
    sample.padding = CLRS_PADDING_ZEROS;
    sample.antialias = 1;
    sample.channel_count = 3;
    sample.channel_order = order.data();
    sample.channel_fill = fill.data();
    sample.mean = mean.data();
    expect_path(gpu, by_words, sample, {u8_nhwc, f16}, {{{1, 3, 30, 70}, {3, 3, 7, 19}}});
}

TEST_CASE("a GPU copies planes that it reads many times", "[sample][gpu][any-class]") {
    const Path direct{"grid_sample", {}};
    const Path copied = device_has_48k_of_local_memory() ? with(direct, "plane_copy") : direct;
    const Sample linear(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    for (const unsigned view : {0U, shifted | padded}) {
        const Forms forms{viewed(f32, view), viewed(f32, view)};
        // Several channels; a width that leaves items idle; a plane that is copied in part.
        expect_path(gpu, copied, linear, forms,
                    {{{2, 7, 5, 6}, {2, 7, 700, 4}}, {{2, 4, 3, 4}, {2, 4, 9, 13}}});
        expect_path(gpu, copied, linear, forms, {{{1, 4, 100, 125}, {1, 4, 6400, 4}}});
        // Fewer points than pixels, in one row.
        expect_path(gpu, copied, linear, forms, {{{2, 5, 30, 40}, {2, 5, 1, 601}}});
    }
    expect_path(gpu, copied, Sample(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION),
                {f16, f32}, {{{2, 5, 4, 6}, {2, 5, 30, 7}}});
    expect_path(gpu, copied, Sample(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST), {f16, f16},
                {{{2, 5, 2, 3, 4}, {2, 5, 5, 9, 7}}});
}

TEST_CASE("a GPU takes large planes under scattered points one at a time",
          "[sample][gpu][any-class]") {
    expect_path({"gpu", "elements=1"}, {"grid_sample", {"adjacent_taps"}, {"all_channels_at_once"}},
                Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), {f32, f32},
                {{{1, 2, 160, 160}, {1, 2, 600, 1}}});
}

TEST_CASE("a GPU samples smooth warps from a patch, and others directly",
          "[sample][gpu][any-class]") {
    struct Case {
        clrs_mode mode;
        clrs_padding padding;
        Form form;
    };
    const Case kind =
        GENERATE(Case{CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f32},
                 Case{CLRS_MODE_LINEAR, CLRS_PADDING_BORDER, viewed(f16, shifted | padded)},
                 Case{CLRS_MODE_CUBIC, CLRS_PADDING_ZEROS, f16},
                 Case{CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION, f32});
    const Sample sample(CLRS_LIKE_TORCH, kind.mode, kind.padding);
    const Operand source(kind.form, {2, 5, 70, 75});
    const Operand destination(kind.form, {2, 5, 67, 81});
    // Every tile fits; some lie far outside; only some fit; a few wild points spoil their tiles.
    Operand spoiled = turning_grid(destination.shape(), 0.1, 1);
    size_t position = 0;
    for (const double wild : {std::nan(""), HUGE_VAL, -double{FLT_MAX}, 0.9}) {
        spoiled.values.at(position += 3001) = wild;
    }
    const Path in_patches{"grid_patch", {"patch"}, {"direct_loads"}};
    const Path mixed{"grid_patch", {"patch", "direct_loads"}};
    for (const auto& tried : {std::pair{turning_grid(destination.shape(), 0.1, 1), in_patches},
                              {turning_grid(destination.shape(), 0, 1.2), in_patches},
                              {turning_grid(destination.shape(), 0.4, 1.2), mixed},
                              {spoiled, mixed}}) {
        expect_path({"gpu", "repeats=2"},
                    device_has_48k_of_local_memory() ? tried.second : Path{"grid_sample", {}},
                    [&](const JobOptions& options) {
                        return sample_job(sample, source, tried.first, destination, options);
                    });
    }
}

// A taller tile fits no patch.
TEST_CASE("a patch gives the very values that direct loads do", "[sample][gpu][any-class]") {
    const Sample linear(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const Operand data(f32, {1, 4, 128, 128});
    const Operand grid = turning_grid(data.shape(), 0.1, 1);
    const auto values = [&](const std::string& launch_shape) {
        return support::expect_sample(linear, data, grid, data,
                                      Kernels{"gpu", launch_shape}.options())
            .values;
    };
    CHECK(values("width=4") == values(""));
}

}  // namespace gpu_sample_paths_test
