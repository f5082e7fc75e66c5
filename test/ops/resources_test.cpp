// What plans report, and the memory that they keep.
#include "ops/cases.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace resources_test {

using namespace cases;
using clresample::Plan;

namespace {

Plan plan_resize(const Resize& resize, const Form& form, const Shapes& shapes) {
    return runtime().plan(resize, Operand(form, shapes.from).tensor,
                          Operand(form, shapes.to).tensor);
}

}  // namespace

TEST_CASE("a plan names its kernels, and NULL past the last", "[resources][any-class]") {
    const Plan plan =
        plan_resize(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), f32, {{1, 2, 4, 4}, {1, 2, 8, 8}});
    const size_t count = clrs_plan_kernel_count(plan.get());
    REQUIRE(count > 0);
    CHECK_FALSE(plan.kernels().back().name.empty());
    CHECK(clrs_plan_kernel_name(plan.get(), count) == nullptr);
    CHECK(clrs_plan_kernel_options(plan.get(), count) == nullptr);
    CHECK(clrs_plan_kernel_tier(plan.get(), count) == CLRS_TIER_AUTO);
}

TEST_CASE("a kernel unpacks into two names, as in 0.1.0", "[resources][any-class]") {
    const Plan::Kernel kernel{"name", "options", CLRS_TIER_PLAIN};
    const auto& [name, options] = kernel;
    CHECK(name == "name");
    CHECK(options == "options");
    auto [copied_name, copied_options] = kernel;
    CHECK(copied_name + copied_options == "nameoptions");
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

}  // namespace resources_test
