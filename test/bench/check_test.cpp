#include "bench/check.hpp"
#include "bench/trial.hpp"
#include "reference/resize.hpp"
#include "reference/sample.hpp"
#include "support/catch.hpp"
#include "support/device.hpp"
#include "tables.hpp"

#include <cmath>
#include <limits>

using namespace clresample::bench;

namespace {

Workbench& workbench() {
    // Never destroyed: a driver may be gone before static objects are.
    static auto* shared = new Workbench(support::runtime());
    return *shared;
}

void check_after(const Workload& expected, const Workload& launched) {
    const Trial trial(workbench(), expected);
    trial.launcher(make_plan(support::runtime(), launched))();
    trial.check();
}

// 10, 20, 30 and so on along the last axis.
reference::LazyArray ramp(const reference::Shape& shape) {
    return {shape,
            [](const Index& index) { return 10.0 * static_cast<double>(index.back()) + 10; }};
}

}  // namespace

TEST_CASE("the reference gives known answers for single outputs of a huge tensor") {
    constexpr int64_t many = 1 << 20;
    const clresample::Resize antialias(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, CLRS_ANTIALIAS);
    const auto resized = reference::resize(antialias, ramp({many, many, many, 8}), CLRS_F32,
                                           {many, many, many / 3, 3});
    CHECK(std::abs(resized.at({many - 1, 7, many / 4, 0}) - 21.0526) < 1e-4);

    const clresample::Sample cubic(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, CLRS_PADDING_BORDER);
    const reference::LazyArray grid{{many, many, many, 2}, [](const Index&) { return -1.1; }};
    const auto sampled =
        reference::sample(cubic, ramp({many, 1, many, 4}), grid, {many, 1, many, many}, 0);
    CHECK(std::abs(sampled({many - 1, 0, 5, many - 1}).low - 9.5275) < 1e-4);
}

TEST_CASE("one wrong element at either end fails the check") {
    const Workload workload = workload_of("resize f32 nhwc 2,3,50,60 100,120 torch nearest -");
    const Inputs inputs(workload);
    const std::vector<Index> probes = choose_probes(destination_tensor(workload));
    REQUIRE(probes.front() == Index{0, 0, 0, 0});
    REQUIRE(probes.back() == Index{1, 2, 99, 119});
    std::vector<double> values;
    values.reserve(probes.size());
    for (const Index& at : probes) {
        values.push_back(inputs.source({at[0], at[1], at[2] / 2, at[3] / 2}));
    }
    CHECK_NOTHROW(check_outputs(workload, inputs, probes, values));

    SECTION("the first is poison") {
        values.front() = std::numeric_limits<double>::quiet_NaN();
        CHECK_THROWS_WITH(check_outputs(workload, inputs, probes, values),
                          Mentions("1 of 4096") && Mentions("[0, 0, 0, 0] is nan"));
    }
    SECTION("the last is slightly off") {
        values.back() += 1e-6;
        CHECK_THROWS_WITH(check_outputs(workload, inputs, probes, values),
                          Mentions("[1, 2, 99, 119]"));
    }
}

TEST_CASE("a destination that nothing wrote fails the check") {
    const std::string storage = GENERATE("f32 nchw", "u8 nhwc", "f16 image2d");
    const Trial trial(workbench(),
                      workload_of("resize " + storage + " 1,3,9,9 18,18 exact linear -"));
    CHECK_THROWS_AS(trial.check(), WrongResult);
}

TEST_CASE("the right kernel passes the check, and its nearest neighbour does not") {
    const auto [operation, right, wrong] = GENERATE(table<std::string, std::string, std::string>(
        {{"resize f32 nchw 2,3,20,30 41,59 torch linear padded,unaligned,", "", "corners"},
         {"resize u8 nhwc 1,3,40,60 17,23 pillow cubic to-f16,to-nchw,", "normalize", ""},
         {"grid f32 nchw 2,3,20,30 20,30 torch linear ", "smooth,zeros", "smooth,border"},
         {"roi-align f32 nchw 2,5,40,60 9,3,3 torch linear ", "ratio-2", "adaptive"},
         {"crops u8 nhwc 1,3,40,60 5,7,7 opencv linear ", "antialias", "zeros"}}));
    const Workload expected = workload_of(operation + right);
    CHECK_NOTHROW(check_after(expected, expected));
    CHECK_THROWS_AS(check_after(expected, workload_of(operation + wrong)), WrongResult);
}
