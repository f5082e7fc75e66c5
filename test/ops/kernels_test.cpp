// Small, ragged requests that reach every kernel: what test/drivers/ runs on other drivers.
#include "ops/boxes.hpp"

#include <cfloat>
#include <cmath>
#include <set>
#include <utility>

namespace kernels_test {

using namespace cases;

namespace {

class Tour {
public:
    explicit Tour(std::string device_class, std::string launch_shape = "")
        : device_class_(std::move(device_class)), launch_shape_(std::move(launch_shape)) {}

    void resize(const Resize& resize, const Forms& forms, const Shapes& shapes) {
        run([&](const JobOptions& options) {
            return resize_job(resize, {forms.from, shapes.from}, {forms.to, shapes.to}, options);
        });
    }

    // For what the harness cannot foresee: every byte of the source is `from_byte`, and every byte
    // of the result must be `to_byte`.
    void flat(const Resize& resize, const clresample::Tensor& from, uint8_t from_byte,
              const clresample::Tensor& to, uint8_t to_byte) {
        const clresample::Plan plan = runtime_of_class(device_class_).plan(resize, from, to);
        kernels.insert(plan.kernels().at(0).name);
        const std::vector<uint8_t> source(from.extent().bytes, from_byte);
        std::vector<uint8_t> result(to.extent().bytes, 9);
        plan.run({source.data(), source.size(), result.data(), result.size()});
        CHECK(result == std::vector<uint8_t>(result.size(), to_byte));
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
        run([&](const JobOptions& options) {
            return sample_job(Sample(CLRS_LIKE_TORCH, mode, padding), {form, source},
                              {f32, grid, values}, {form, shape}, options);
        });
    }

    // The first tile fits a patch, and the wild point spoils the second.
    void smooth_flow() {
        Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
        sample.warp = CLRS_WARP_FLOW;
        const Operand data(f32, {1, 5, 24, 60});
        const Shape flow = coordinates_shape(sample.warp, data.shape(), 1);
        std::vector<double> values = random_values(reference::element_count(flow), -2, 2);
        values.at(100) = -50;
        run([&](const JobOptions& options) {
            return sample_job(sample, data, {f32, flow, values}, data, options);
        });
    }

    void warps() {
        Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
        const Operand data(f32, {2, 2, 3, 7});
        run([&](const JobOptions& options) {
            return affine_grid_job(sample, {f32, {2, 2, 3}}, {f32, {2, 3, 7, 2}}, options);
        });
        for (const clrs_warp warp : {CLRS_WARP_AFFINE, CLRS_WARP_FLOW, CLRS_WARP_PERSPECTIVE}) {
            sample.warp = warp;
            const Operand coordinates(f32, coordinates_shape(warp, data.shape(), 2));
            run([&](const JobOptions& options) {
                return sample_job(sample, data, coordinates, data, options);
            });
        }
    }

    // With NaN, infinite, huge and inverted ones, and batch indices out of range.
    void boxes(const Sample& sample, const Form& form) {
        const Shape source{2, 5, 6, 7};
        Draw draw(1);
        const Operand boxes = boxes_of(random_boxes(draw, sample, source, 16, true));
        run([&](const JobOptions& options) {
            return sample_job(sample, {form, source}, boxes, {form, {16, 5, 2, 3}}, options);
        });
    }

    std::set<std::string> kernels;

private:
    template <class MakeJob>
    void run(const MakeJob& make_job) {
        const Job job = make_job({&runtime_of_class(device_class_, launch_shape_)});
        for (const auto& kernel : job.plan.kernels()) {
            kernels.insert(kernel.name);
        }
        expect_right(enqueue(job));
    }

    std::string device_class_, launch_shape_;
};

// The names of the library's kernels that start so.
std::set<std::string> kernels_named(const std::string& prefix) {
    std::set<std::string> names;
    for (const std::string name : {KERNEL_NAMES}) {
        if (name.rfind(prefix, 0) == 0) {
            names.insert(name);
        }
    }
    return names;
}

const Shapes growing{{2, 5, 2, 5}, {2, 5, 5, 7}};
const Shapes shrinking{{1, 2, 9, 30}, {1, 2, 5, 9}};

Resize wide_filter(uint32_t axes = CLRS_AXES_2D) {
    return Resize(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS, axes);
}

void tour_resizes(Tour& tour) {
    for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR}) {
        const Resize resize(CLRS_LIKE_EXACT, mode);
        for (const Form& form : {f32, f16_nhwc}) {
            tour.resize(resize, {form, viewed(form, shifted)}, growing);
        }
        tour.resize(resize, {f32, viewed(f32, shifted)}, {{1, 1, 3, 50}, {1, 1, 5, 131}});
        tour.resize(resize, {f16_nhwc, f16_nhwc}, {{1, 8, 2, 3}, {1, 8, 4, 6}});
        tour.resize(Resize(CLRS_LIKE_EXACT, mode, 0, CLRS_AXES_3D), {f32, f32},
                    {{1, 2, 2, 2, 4}, {1, 2, 4, 4, 8}});
    }
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC), {f32, f32}, growing);
    tour.resize(wide_filter(), {f32, f32}, shrinking);
    tour.resize(wide_filter(), {f32_nhwc, f32_nhwc}, shrinking);
    tour.resize(wide_filter(CLRS_AXES_3D), {f32, f32}, {{1, 1, 5, 6, 9}, {1, 1, 2, 3, 5}});
    const Form packed{CLRS_F32, nc4hw4};
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, 0b1010), {packed, packed},
                {{1, 3, 2, 4}, {1, 5, 2, 7}});
    const Shapes picture{{1, 3, 11, 30}, {1, 3, 5, 9}};
    tour.resize(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), {u8_nhwc, u8_nhwc}, picture);
    tour.resize(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), {u8_nhwc, u8_nhwc},
                {{1, 2, 11, 30}, {1, 2, 5, 9}});
    tour.resize(Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), {u8_nhwc, u8_nhwc}, picture);
    // Too steep for a CPU's permutes.
    tour.resize(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), {u8_nhwc, u8_nhwc},
                {{1, 3, 5, 60}, {1, 3, 3, 5}});
    Resize labels(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    labels.argmax = 1;
    tour.flat(labels, {CLRS_F32, {2, 5, 2, 5}}, 0, {CLRS_U8, {2, 1, 5, 7}}, 0);
    Resize letterbox(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR);
    letterbox.target_start[3] = 1;
    letterbox.target_length[3] = 7;
    tour.resize(letterbox, {u8_nhwc, f16}, picture);
}

void tour_samples(Tour& tour) {
    for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}) {
        for (const clrs_padding padding :
             {CLRS_PADDING_ZEROS, CLRS_PADDING_BORDER, CLRS_PADDING_REFLECTION}) {
            tour.sample(mode, padding, f32, {1, 2, 4, 7});
        }
    }
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f32, {1, 2, 2, 3, 6});
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f16, {1, 2, 3, 7});
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f16_nhwc, {1, 9, 3, 7});
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_BORDER, f16_nhwc, {1, 8, 3, 7});
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, f32, {1, 5, 3, 2});
    tour.warps();
    tour.smooth_flow();
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, u8_nhwc, {1, 3, 3, 7});
    tour.boxes(Sample::roi_align(CLRS_LIKE_TORCH, 1, 0, true), f32);
}

}  // namespace

TEST_CASE("every GPU kernel runs on small, ragged buffers", "[kernels][any-class]") {
    Tour tour("gpu");
    tour_resizes(tour);
    tour_samples(tour);
    tour.kernels.merge(kernels_named("cpu_"));
    tour.kernels.merge(kernels_named("plain_"));
    tour.kernels.insert("picture");  // which the next test runs
    CHECK(tour.kernels == kernels_named(""));
}

TEST_CASE("patches are copied from small, ragged buffers", "[kernels][any-class]") {
    Tour tour("gpu", "group=32 width=8 patch=256");
    const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    tour.resize(linear, {viewed(u8_nhwc, shifted), u8_nhwc}, {{2, 3, 9, 37}, {2, 3, 7, 29}});
    tour.resize(linear, {viewed(f16, shifted), f16}, {{2, 8, 2, 5}, {2, 8, 5, 7}});
    CHECK(tour.kernels == std::set<std::string>{"interp"});
}

TEST_CASE("kernels run on a small, ragged frame", "[kernels][swizzles][any-class]") {
    const auto [device_class, kernel] = GENERATE(table<std::string, std::string>(
        {{"plain", "plain_interp"}, {"gpu", "picture"}, {"cpu", "cpu_resize"}}));
    if (device_class == "cpu") {
        SKIP_ON_GPU();
    }
    Tour tour(device_class);
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    for (const int rotation : {0, 90}) {
        resize.rotation = rotation;
        tour.flat(resize, clresample::Tensor::frame(CLRS_PIXELS_NV12, 37, 5), 128,
                  {CLRS_U8, {1, 3, 7, 9}}, 130);
    }
    CHECK(tour.kernels.count(kernel) == 1);
}

TEST_CASE("every plain kernel runs on small, ragged buffers", "[kernels][plain][any-class]") {
    Tour tour("plain");
    tour_resizes(tour);
    tour_samples(tour);
    CHECK(tour.kernels == kernels_named("plain_"));
}

TEST_CASE("every CPU kernel runs on small, ragged buffers", "[kernels][cpu][swizzles][any-class]") {
    SKIP_ON_GPU();
    Tour tour("cpu");
    tour_resizes(tour);
    tour_samples(tour);
    for (const std::string& kernel : kernels_named("cpu_")) {
        CHECK(tour.kernels.count(kernel) == 1);
    }
}

// The one path of the CPU kernels where Oclgrind can follow uninitialised values.
TEST_CASE("the CPU resize runs on whole vectors of channels", "[kernels][cpu][any-class]") {
    SKIP_ON_GPU();
    Tour tour("cpu");
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR), {f32_nhwc, f32_nhwc},
                {{1, 32, 2, 3}, {1, 32, 5, 7}});
    CHECK(tour.kernels == std::set<std::string>{"cpu_resize"});
}

TEST_CASE("kernels run on small, ragged images", "[kernels][image][any-class]") {
    Tour tour(GENERATE("gpu", "plain"));
    const Forms images{f16_image, viewed(f16_image, shifted)};
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST), images, growing);
    tour.resize(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR), images, growing);
    tour.resize(wide_filter(), images, shrinking);
    tour.sample(CLRS_MODE_LINEAR, CLRS_PADDING_REFLECTION, f16_image, {2, 3, 3, 7});
}

// llvmpipe cuts long loops short.
TEST_CASE("the longest filters are right or refused", "[longest][any-class]") {
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_AREA, 0, CLRS_AXES_3D);
    const int64_t length = GENERATE(4095, 60000);
    Shape shape(5, 1);
    shape[GENERATE(2, 3, 4)] = length;
    const Shape one(5, 1);
    const clresample::Runtime& plain = runtime_of_class("plain");
    const clresample::Support support = plain.supports(resize, clresample::Tensor(CLRS_F32, shape),
                                                       clresample::Tensor(CLRS_F32, one));
    if (length > 4096 && support.status == CLRS_OVER_LIMIT) {
        CHECK_THAT(support.reason, Mentions("llvmpipe"));
    } else {
        expect_right(enqueue(resize_job(resize, {f32, shape}, {f32, one}, {&plain})));
    }
}

TEST_CASE("the largest bins and steps take all their samples", "[longest][any-class]") {
    const auto mean_of_ones = [](const Sample& sample, const Shape& shape, const Shape& at,
                                 const std::vector<float>& coordinates) {
        using clresample::Tensor;
        const std::vector<float> ones(reference::element_count(shape), 1);
        float mean = 0;
        runtime_of_class("plain").run(
            sample, Tensor(CLRS_F32, shape), Tensor(CLRS_F32, at),
            Tensor(CLRS_F32, Shape(shape.size(), 1)),
            {ones.data(), 4 * ones.size(), &mean, 4, coordinates.data(), 4 * coordinates.size()});
        return mean;
    };
    CHECK(mean_of_ones(Sample::roi_align(CLRS_LIKE_TORCH, 1, 0, true), {1, 1, 600, 600}, {1, 4},
                       {0, 0, 600, 600}) == Approx(1));
    Sample warp(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC, CLRS_PADDING_BORDER);
    warp.warp = CLRS_WARP_AFFINE_PIXELS;
    warp.antialias = 1;
    CHECK(mean_of_ones(warp, {1, 1, 4, 4, 4}, {1, 3, 4}, {99, 0, 0, 0, 0, 99, 0, 0, 0, 0, 99, 0}) ==
          Approx(1));
}

}  // namespace kernels_test
