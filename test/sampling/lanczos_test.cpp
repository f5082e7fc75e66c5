// The quick form of Lanczos must not show in any table.
#include "sampling/lanczos.hpp"

#include "helpers.hpp"
#include "sampling/windows.hpp"

#include <numeric>

using namespace sampling_test;

TEST_CASE("the quick Lanczos kernel keeps well within its error, and has the same zeros") {
    double worst = 0;
    int other_zeros = 0;
    for (const int lobes : {1, 2, 3, 4, 7, 100}) {
        for (int step = -1001 * (lobes + 1); step <= 1001 * (lobes + 1); ++step) {
            for (const double t : {step / 1001.0, std::nextafter(step / 1001.0, 0.0)}) {
                const double exact = clrs::lanczos(t, lobes);
                const double quick = clrs::quick_lanczos(t, lobes);
                worst = std::max(worst, std::abs(quick - exact));
                other_zeros += int((exact == 0) != (quick == 0));
            }
        }
    }
    CHECK(worst < clrs::quick_lanczos_error / 4);
    CHECK(other_zeros == 0);
}

TEST_CASE("a Lanczos table has the very floats of the plain kernel") {
    // A ratio of 3 or 7 puts taps a rounding error from the kernel's zeros.
    const auto [in, out] = GENERATE(std::pair{640, 1920}, std::pair{100, 700},
                                    std::pair{1920, 1279}, std::pair{1920, 224});
    const Resize resize = line(CLRS_LIKE_PILLOW, CLRS_MODE_LANCZOS);
    const auto axis = table(resize, in, out);
    clrs::Windows windows(clrs::check_resize(resize, tensor({in}), tensor({out})).axes[0].request);
    int different = 0;
    for (int32_t i = out / 10; i < out - out / 10; ++i) {
        const clrs::Window& window = windows.at(i);
        const double total = std::accumulate(window.weights.begin(), window.weights.end(), 0.0);
        for (int32_t k = 0; k < axis.count[i]; ++k) {
            const double weight = window.weights.at(axis.first[i] + k - window.first) / total;
            different += int(axis.weights[i * axis.taps + k] != float(weight));
        }
    }
    CHECK(different == 0);
}
