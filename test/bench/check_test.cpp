#include "bench/check.hpp"
#include "bench/taps.hpp"
#include "bench/trial.hpp"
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

double blend_of_ramp(const Taps& taps) {
    double sum = 0;
    for (const Tap& tap : taps) {
        sum += tap.weight * (10.0 * static_cast<double>(tap.index) + 10);
    }
    return sum;
}

}  // namespace

TEST_CASE("the check's own filters give known answers") {
    const clresample::Resize antialias(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, CLRS_ANTIALIAS);
    CHECK(std::abs(blend_of_ramp(resize_taps(antialias, 3, {8, 3}, 0, 1)) - 21.0526) < 1e-4);
    const clresample::Sample cubic(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, CLRS_PADDING_BORDER);
    const double pixel = to_pixels(-1.1, 4, false);
    CHECK(std::abs(blend_of_ramp(sample_taps(cubic, 4, pixel, 1)) - 9.5275) < 1e-4);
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
         {"grid f32 nchw 2,3,20,30 20,30 torch linear ", "smooth,zeros", "smooth,border"}}));
    const Workload expected = workload_of(operation + right);
    CHECK_NOTHROW(check_after(expected, expected));
    CHECK_THROWS_AS(check_after(expected, workload_of(operation + wrong)), WrongResult);
}
