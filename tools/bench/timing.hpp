#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace clresample::bench {

using Action = std::function<void()>;

inline double milliseconds_of(const Action& action) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    action();
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// The median cost of one `launch`, over runs of launches back to back that each end with `finish`.
// A run is long enough to hide the latency at its ends. peers/timing.py times in the same way.
inline double median_milliseconds(const Action& launch, const Action& finish, double seconds) {
    constexpr double runs_wanted = 15;
    constexpr std::size_t least_runs = 5;
    const double budget = seconds * 1000;
    const auto run = [&](long launches) {
        return milliseconds_of([&] {
            for (long i = 0; i < launches; ++i) {
                launch();
            }
            finish();
        });
    };
    // Finding the length of a run also warms the device up.
    long launches = 1;
    while (run(launches) < budget / runs_wanted / 2) {
        launches *= 2;
    }
    std::vector<double> costs;
    for (double spent = 0; spent < budget || costs.size() < least_runs;) {
        const double elapsed = run(launches);
        spent += elapsed;
        costs.push_back(elapsed / static_cast<double>(launches));
    }
    return median(costs);
}

}  // namespace clresample::bench
