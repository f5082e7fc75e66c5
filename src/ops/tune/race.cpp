#include "ops/tune/race.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Clocks drift as a phone warms up, so only neighbouring runs are compared. If a round were a coin
// toss, one race in sixteen would pass; the margin makes it far fewer.
constexpr size_t rounds = 7;
constexpr int forgiven_rounds = 1;
constexpr double winning_ratio = 0.97;

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

}  // namespace

std::optional<std::vector<double>> race(std::vector<Pairing>& pairings) {
    std::vector<std::vector<double>> ratios(pairings.size());
    int lost = 0;
    for (size_t round = 0; round < rounds; ++round) {
        std::array<double, 2> totals{};
        for (size_t i = 0; i < pairings.size(); ++i) {
            const std::array<Runner*, 2> runners{pairings[i].holder, &pairings[i].challenger};
            std::array<double, 2> seconds{};
            // Whichever goes second finds the caches warm, so they take turns.
            for (const size_t side : {round % 2, 1 - round % 2}) {
                seconds[side] = runners[side]->seconds();
                totals[side] += seconds[side];
            }
            ratios[i].push_back(seconds[1] / seconds[0]);
        }
        if (totals[1] > winning_ratio * totals[0] && ++lost > forgiven_rounds) {
            return std::nullopt;
        }
    }
    std::vector<double> medians(ratios.size());
    std::transform(ratios.begin(), ratios.end(), medians.begin(), median);
    return medians;
}

}  // namespace clrs
