// Large pictures with alpha, which are sampled a channel and a band at a time.
#include "../workspace.hpp"
#include "files/formats.hpp"

#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cmath>

namespace clresample::cli::test {
namespace {

void save_large_picture(std::int64_t channels) {
    write_contents("in.png", {Format::png, zeros(CLRS_U8, {3000, 3000, channels}), {}});
}

long peak_memory_of(const std::string& arguments) {
    run_to("out.png", arguments);  // a compile takes memory of its own
    int status = -1;
    rusage usage{};
    wait4(start(arguments), &status, 0, &usage);
    REQUIRE(status == 0);
    return usage.ru_maxrss;
}

}  // namespace

TEST_CASE_METHOD(Workspace, "alpha at most doubles the memory that a resize takes") {
    const std::string resize = "resize in.png out.png --size 300x300 --mode linear";
    save_large_picture(3);
    const long without_alpha = peak_memory_of(resize);
    save_large_picture(4);
    CHECK(peak_memory_of(resize) < 2 * without_alpha);
}

TEST_CASE_METHOD(Workspace, "the bands of a large result join without a seam") {
    // Alpha rises from 0 to 200 between the centres of the rows, and the colour stays.
    write_contents("in.png", {Format::png, {CLRS_U8, {2, 1, 2}, {9, 0, 77, 200}}, {}});
    const Array result = run_to("out.npy",
                                "resize in.png out.npy --size 1500x3400 --fit letterbox --mode "
                                "linear --fill 5,6 --dtype f32 --channel-order 1,0");
    REQUIRE(result.shape == Shape{1, 2, 3400, 1500});
    float worst = 0;
    for (std::size_t row = 0; row < 3400; ++row) {
        const bool filled = row < 200 || row >= 3200;
        const float share = std::clamp((float(row) - 199.5F) / 1500 - 0.5F, 0.0F, 1.0F);
        const float alpha = filled ? 6 : 200 * share;
        const float colour = filled ? 5 : share > 0 ? 77 : 0;
        worst = std::max({worst, std::abs(result.get<float>(row * 1500) - alpha),
                          std::abs(result.get<float>((3400 + row) * 1500 + 1499) - colour)});
    }
    CHECK(worst < 1e-4F);
}

}  // namespace clresample::cli::test
