// Each path through the GPU sampling kernels gives the reference's result, and is the path that was
// taken.
#include "ops/paths.hpp"
#include "support/opencl.hpp"

#include <cfloat>
#include <cmath>

using namespace cases;

namespace {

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
    const bool has_room = device_has_48k_of_local_memory();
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
    const Path path{device_has_48k_of_local_memory() ? "grid_patch" : "grid_sample", {}};
    const Operand source(kind.form, {2, 5, 70, 75});
    const Operand destination(kind.form, {2, 5, 67, 81});
    // Every tile fits; some lie far outside; only some fit; a few wild points spoil their tiles.
    Operand spoiled = turning_grid(destination.shape(), 0.1, 1);
    size_t position = 0;
    for (const double wild : {std::nan(""), HUGE_VAL, -double{FLT_MAX}, 0.9}) {
        spoiled.values.at(position += 3001) = wild;
    }
    for (const Operand& grid :
         {turning_grid(destination.shape(), 0.2, 1), turning_grid(destination.shape(), 0, 1.3),
          turning_grid(destination.shape(), 0.4, 1.2), spoiled}) {
        check_path(
            support::expect_sample(sample, source, grid, destination, on_gpu_kernels("repeats=2")),
            path);
    }
}

// A taller tile fits no patch.
TEST_CASE("a patch gives the very values that direct loads do", "[sample][gpu][any-class]") {
    const Sample linear(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const Operand data(f32, {1, 4, 128, 128});
    const Operand grid = turning_grid(data.shape(), 0.1, 1);
    const auto values = [&](const std::string& launch_shape) {
        return support::expect_sample(linear, data, grid, data, on_gpu_kernels(launch_shape))
            .values;
    };
    CHECK(values("width=4") == values(""));
}
