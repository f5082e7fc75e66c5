// Planning that never compiles, and the calls that run without a plan.
#include "ops/cases.hpp"
#include "support/launch.hpp"
#include "support/opencl.hpp"

namespace any_shape_test {

using namespace cases;
using clresample::Runtime;
using clresample::Tensor;
using Values = std::vector<float>;

namespace {

Runtime empty_runtime() {
    clresample::RuntimeOptions options;
    options.cache_disk_bytes = 0;
    return {runtime().context(), runtime().device(), options};
}

Resize linear(clrs_compile compile) {
    Resize resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS);
    resize.compile = compile;
    return resize;
}

Tensor row(int64_t width) {
    return {CLRS_F32, {1, 1, 1, width}};
}

// As an app has it after importing its bundle.
Runtime prepared_runtime() {
    static const std::vector<unsigned char> bundle = [] {
        const Runtime maker = empty_runtime();
        maker.prepare(linear(CLRS_COMPILE_NEVER), row(2), row(3));
        return maker.export_cache();
    }();
    Runtime result = empty_runtime();
    result.import_cache(bundle.data(), bundle.size());
    return result;
}

Values stretched(const Runtime& on, const clrs_resize& resize, int64_t width) {
    const Values from{0, 8};
    Values to(width);
    on.run(resize, row(2), row(width), {from.data(), 8, to.data(), to.size() * sizeof(float)});
    return to;
}

}  // namespace

TEST_CASE("with nothing cached, a plan that may not compile is not ready", "[any-class]") {
    const Runtime empty = empty_runtime();
    const Resize resize = linear(CLRS_COMPILE_NEVER);
    const Tensor from = row(2);
    const Tensor to = row(3);
    clrs_plan* plan = nullptr;
    clrs_error error;
    CHECK(clrs_resize_plan(empty.get(), &resize, &from, &to, &plan, &error) == CLRS_NOT_READY);
    CHECK_THAT(error.message, Mentions("not ready"));
    CHECK(plan == nullptr);
    CHECK(empty.cache_info().compiled == 0);
}

TEST_CASE("a prepared kind's bundle serves other shapes, and no other kind", "[any-class]") {
    const Runtime app = prepared_runtime();
    Resize resize = linear(CLRS_COMPILE_NEVER);
    for (const Form& form : {f32, f32_nhwc, viewed(f32, shifted)}) {
        expect_resize(resize, {form, {2, 5, 48, 64}}, {form, {2, 5, 7, 99}}, {&app});
        expect_resize(resize, {form, {1, 1, 1, 1}}, {form, {1, 1, 1, 1}}, {&app});
    }
    resize.target_start[3] = 3;
    const Outcome boxed = expect_resize(resize, {f32, {1, 3, 9, 9}}, {f32, {1, 3, 4, 8}}, {&app});
    CHECK(boxed.kernels.at(0).tier == CLRS_TIER_PLAIN);
    CHECK_THROWS_WITH(app.plan(resize, Tensor(CLRS_F16, {1, 1, 1, 2}), row(9)),
                      Mentions("not ready"));
    CHECK(app.cache_info().compiled == 0);
}

TEST_CASE("one call keeps its plans by what the descriptions say", "[any-class]") {
    const Runtime app = prepared_runtime();
    Resize resize = linear(CLRS_COMPILE_NEVER);
    CHECK(stretched(app, resize, 3) == Values{0, 4, 8});
    CHECK(stretched(app, resize, 5) == Values{0, 2, 4, 6, 8});
    CHECK(stretched(app, resize, 3) == Values{0, 4, 8});
    CHECK(app.cache_info().plans_made == 2);

    resize.target_start[3] = 1;
    float fill = 1;
    resize.channel_count = 1;
    resize.channel_fill = &fill;
    CHECK(stretched(app, resize, 3) == Values{1, 0, 8});
    fill = 2;
    CHECK(stretched(app, resize, 3) == Values{2, 0, 8});
    const float elsewhere = 2;
    resize.channel_fill = &elsewhere;
    CHECK(stretched(app, resize, 3) == Values{2, 0, 8});
    CHECK(app.cache_info().plans_made == 4);

    for (int64_t width = 2; width < 300; ++width) {
        stretched(app, resize, width);
    }
    CHECK(app.cache_info().plans_held == 128);
}

TEST_CASE("one call takes up a tuned program once it has been compiled", "[any-class]") {
    const Runtime app = prepared_runtime();
    const Resize resize = linear(CLRS_COMPILE_PLAIN);
    stretched(app, resize, 5);
    CHECK(app.cache_info().compiled == 0);
    const clresample::Plan improved = app.plan(linear(CLRS_COMPILE_ANY), row(2), row(5));
    for (int call = 0; call < 2; ++call) {
        CHECK(stretched(app, resize, 5) == Values{0, 2, 4, 6, 8});
    }
    CHECK(app.cache_info().plans_made == (improved.kernels()[0].tier == CLRS_TIER_TUNED ? 2 : 1));
}

TEST_CASE("one call enqueues a sampling, and a resize that needs scratch") {
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS, CLRS_AXES_3D);
    const Operand volume(f32, {1, 2, 9, 15, 12});
    const Operand smaller(f32, {1, 2, 4, 7, 7});
    const Job resizing = resize_job(resize, volume, smaller);
    REQUIRE(resizing.plan.scratch_bytes() > 0);
    const Launch resized(resizing);
    clresample::Bindings bindings = resized.bindings();
    bindings.scratch = {};
    runtime().enqueue(resize, volume.tensor, smaller.tensor, queue(), bindings);
    expect_right(resized.outcome());

    const Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const Operand picture(f32, {2, 3, 7, 9});
    const Operand grid(f32, {2, 7, 9, 2});
    const Job sampling = sample_job(sample, picture, grid, picture);
    const Launch sampled(sampling);
    runtime().enqueue(sample, picture.tensor, grid.tensor, picture.tensor, queue(),
                      sampled.bindings());
    expect_right(sampled.outcome());
}

}  // namespace any_shape_test
