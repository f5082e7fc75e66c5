// What plans cost: programs, scratch and memory.
#include "ops/cases.hpp"
#include "ops/draw.hpp"

#include <set>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace cases;
using clresample::Plan;
using clresample::Tensor;

namespace {

Shapes random_shapes(Draw& draw) {
    const int64_t batch = draw.between(1, 4);
    const int64_t channels = draw.between(1, 64);
    return {{batch, channels, draw.between(1, 600), draw.between(1, 600)},
            {batch, channels, draw.between(1, 600), draw.between(1, 600)}};
}

Plan plan_resize(const Resize& resize, const Form& form, const Shapes& shapes) {
    return runtime().plan(resize, Operand(form, shapes.from).tensor,
                          Operand(form, shapes.to).tensor);
}

struct Costs {
    std::set<std::string> programs;
    uint64_t scratch_bytes = 0;
};

template <class MakePlan>
Costs of_a_thousand_shapes(const MakePlan& make_plan) {
    Draw draw(1);
    Costs costs;
    const clrs_cache_info before = runtime().cache_info();
    for (int i = 0; i < 1000; ++i) {
        const Plan plan = make_plan(random_shapes(draw));
        costs.scratch_bytes += plan.scratch_bytes();
        for (const Plan::Kernel& kernel : plan.kernels()) {
            costs.programs.insert(kernel.name + ' ' + kernel.options);
        }
    }
    CAPTURE(costs.programs);
    CHECK(costs.programs.size() <= 8);
    CHECK(runtime().cache_info().compiled - before.compiled <= costs.programs.size());
    return costs;
}

}  // namespace

TEST_CASE("1,000 shapes take at most 8 programs, and plain modes no scratch", "[resources]") {
    const auto resizing = [](clrs_mode mode, uint32_t flags, const Form& form) {
        return of_a_thousand_shapes([&](const Shapes& shapes) {
            return plan_resize(Resize(CLRS_LIKE_TORCH, mode, flags), form, shapes);
        });
    };
    CHECK(resizing(CLRS_MODE_NEAREST, 0, f32).scratch_bytes == 0);
    CHECK(resizing(CLRS_MODE_LINEAR, 0, f32).scratch_bytes == 0);
    CHECK(resizing(CLRS_MODE_LINEAR, 0, f16_nhwc).scratch_bytes == 0);
    resizing(CLRS_MODE_LINEAR, CLRS_ANTIALIAS, f32);

    const Costs sampling = of_a_thousand_shapes([](const Shapes& shapes) {
        const Tensor grid(CLRS_F32, coordinates_shape(CLRS_WARP_GRID, shapes.to, shapes.to[0]));
        return runtime().plan(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR),
                              Tensor(CLRS_F32, shapes.from), grid, Tensor(CLRS_F32, shapes.to));
    });
    CHECK(sampling.scratch_bytes == 0);
}

TEST_CASE("a plan names its kernels, and NULL past the last", "[resources][any-class]") {
    const Plan plan =
        plan_resize(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), f32, {{1, 2, 4, 4}, {1, 2, 8, 8}});
    const size_t count = clrs_plan_kernel_count(plan.get());
    REQUIRE(count > 0);
    CHECK_FALSE(plan.kernels().back().name.empty());
    CHECK(clrs_plan_kernel_name(plan.get(), count) == nullptr);
    CHECK(clrs_plan_kernel_options(plan.get(), count) == nullptr);
}

#ifdef __GLIBC__
TEST_CASE("memory is flat over 100,000 plans", "[resources][heap][any-class]") {
    const Resize resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const auto heap_after = [&](int plans) {
        for (int i = 0; i < plans; ++i) {
            plan_resize(resize, f32, {{1, 2, 5 + i % 7, 9}, {1, 2, 16, 20 + i % 31}});
        }
        const struct mallinfo2 heap = mallinfo2();
        return int64_t(heap.uordblks + heap.hblkhd);
    };
    const int64_t settled = heap_after(1000);
    // One leaked allocation for each plan would be at least 3.2 MB.
    CHECK(heap_after(100000) - settled < 500000);
}
#endif
