// Small, ragged requests that reach every kernel. test/drivers/oclgrind runs these.
#include "ops/cases.hpp"

#include <cfloat>
#include <cmath>
#include <set>

using namespace cases;

namespace {

class Tour {
public:
    explicit Tour(const std::string& device_class) : options_{&runtime_of_class(device_class)} {}

    void resize(const Resize& resize, const Forms& forms, const Shapes& shapes) {
        note(support::expect_resize(resize, {forms.from, shapes.from}, {forms.to, shapes.to},
                                    options_));
    }

    // With a grid of ordinary, NaN, infinite and huge coordinates.
    void sample(clrs_mode mode, clrs_padding padding, const Form& form, const Shape& source) {
        Shape shape = source;
        shape.back() = 9;
        const Shape grid = coordinates_shape(CLRS_WARP_GRID, shape, shape[0]);
        std::vector<double> values = random_values(reference::element_count(grid), -1.5, 1.5);
        size_t position = 0;
        for (const double odd :
             {std::nan(""), HUGE_VAL, -HUGE_VAL, double{FLT_MAX}, -4.3e9, 6.1e8}) {
            values.at(position += 7) = odd;
        }
        note(support::expect_sample(Sample(CLRS_LIKE_TORCH, mode, padding), {form, source},
                                    {f32, grid, values}, {form, shape}, options_));
    }

    void warps() {
        Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
        const Operand data(f32, {2, 2, 5, 7});
        note(expect_affine_grid(sample, {f32, {2, 2, 3}}, {f32, {2, 5, 7, 2}}, options_));
        for (const clrs_warp warp : {CLRS_WARP_AFFINE, CLRS_WARP_FLOW}) {
            sample.warp = warp;
            const Operand coordinates(f32, coordinates_shape(warp, data.shape(), 2));
            note(support::expect_sample(sample, data, coordinates, data, options_));
        }
    }

    std::set<std::string> kernels;

private:
    void note(const Outcome& outcome) {
        for (const auto& kernel : outcome.kernels) {
            kernels.insert(kernel.name);
        }
    }

    JobOptions options_;
};

void tour_resizes(Tour& tour) {
    const Shapes growing{{2, 5, 5, 13}, {2, 5, 11, 35}};
    const Shapes shrinking{{1, 3, 45, 80}, {1, 3, 9, 17}};
    for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR}) {
        for (const Form& form : {f32, f16_nhwc, f16_image}) {
            tour.resize(Resize(CLRS_LIKE_EXACT, mode), {form, viewed(form, shifted)}, growing);
        }
        tour.resize(Resize(CLRS_LIKE_EXACT, mode, 0, CLRS_AXES_3D), {f32, f32},
                    {{1, 2, 2, 3, 8}, {1, 2, 4, 6, 16}});
    }
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC), {f32, f32}, growing);
    const Resize wide(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
    tour.resize(wide, {f32, f32}, shrinking);
    tour.resize(wide, {f32_nhwc, f32_nhwc}, shrinking);
    tour.resize(wide, {f16_image, f16_image}, shrinking);
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS, CLRS_AXES_3D),
                {f32, f32}, {{1, 2, 9, 15, 12}, {1, 2, 4, 7, 7}});
    tour.resize(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), {u8_nhwc, u8_nhwc}, shrinking);
    tour.resize(Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), {u8_nhwc, u8_nhwc}, shrinking);
}

void tour_samples(Tour& tour) {
    for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}) {
        for (const clrs_padding padding :
             {CLRS_PADDING_ZEROS, CLRS_PADDING_BORDER, CLRS_PADDING_REFLECTION}) {
            tour.sample(mode, padding, f32, {1, 2, 5, 7});
        }
    }
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f32, {2, 2, 4, 5, 6});
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f16_nhwc, {1, 9, 5, 7});
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_REFLECTION, f16_image, {2, 3, 5, 7});
    tour.warps();
}

}  // namespace

TEST_CASE("every kernel runs on small, ragged tensors", "[kernels][image][any-class]") {
    std::set<std::string> reached;
    for (const char* device_class : {"gpu", "cpu"}) {
        Tour tour(device_class);
        tour_resizes(tour);
        tour_samples(tour);
        reached.merge(tour.kernels);
    }
    CHECK(reached == std::set<std::string>{KERNEL_NAMES});
}
