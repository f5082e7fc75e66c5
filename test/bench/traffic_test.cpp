#include "bench/traffic.hpp"

#include "support/catch.hpp"
#include "tables.hpp"

namespace {

using namespace clresample::bench;

std::int64_t bytes_of(const Workload& workload) {
    return bytes_moved(workload, Inputs(workload));
}

std::int64_t bytes_of(const std::string& cells) {
    return bytes_of(workload_of(cells));
}

TEST_CASE("an upscale moves each tensor once, without its padding") {
    CHECK(bytes_of("resize f32 nchw 2,3,4,5 8,10 torch linear padded") == 2 * 3 * (20 + 80) * 4);
    CHECK(bytes_of("resize f32 nhwc 2,3,4,5 8,10 torch linear padded") == 2 * 3 * (20 + 80) * 4);
}

TEST_CASE("a steep shrink counts the sectors that hold its taps") {
    constexpr int outputs = 4 * 4;
    // Taps 7 and 8 of each 16 lie in two sectors of floats, and in two rows.
    CHECK(bytes_of("resize f32 nchw 1,1,64,64 4,4 torch linear -") == outputs * (4 * 32 + 4));
    CHECK(bytes_of("resize f32 nchw 1,1,64,64 4,4 torch nearest -") == outputs * (32 + 4));
    CHECK(bytes_of("resize f32 nhwc 1,16,64,64 4,4 torch nearest -") == outputs * (64 + 64));
    CHECK(bytes_of("resize f32 nchw 1,1,64,64 4,4 torch linear antialias") ==
          (64 * 64 + outputs) * 4);
    // The turn makes the source's columns the rows that are skipped.
    CHECK(bytes_of("resize f32 nchw 1,1,4,64 4,4 torch nearest rotate-90") == outputs * (32 + 4));
}

TEST_CASE("a sparse grid counts the sectors under its points") {
    constexpr int points = 10;
    CHECK(bytes_of("grid f32 nchw 1,1,1000,1000 1,10 torch nearest random") ==
          points * (32 + 8 + 4));
    // A rotation by 10 degrees keeps 92.6% of a square.
    const std::int64_t plane = 512 * 512 * 64;
    const std::int64_t read =
        bytes_of("affine f32 nhwc 1,16,512,512 512,512 torch linear -") - plane;
    CHECK(read > plane * 0.92);
    CHECK(read < plane * 0.94);
}

TEST_CASE("every row of the sweep moves about 300 MB on a GPU") {
    Selection selection;
    selection.cliffs = true;
    for (const Workload& workload : select_workloads(selection, true)) {
        INFO(workload.name);
        CHECK(bytes_of(workload) / 100'000'000.0 > 2.8);
        CHECK(bytes_of(workload) / 100'000'000.0 < 3.2);
    }
}

}  // namespace
