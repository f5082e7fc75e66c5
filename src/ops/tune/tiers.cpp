#include "ops/tune/tiers.hpp"

#include <algorithm>

namespace clrs {

std::vector<TierRace> tier_races(const TuningGround& ground, std::vector<Entrant>& entrants) {
    std::vector<TierRace> races;
    for (Entrant& entrant : entrants) {
        const Request& request = entrant.best.plan().request();
        if (request.forced_tier(ground.target) != CLRS_TIER_AUTO) {
            continue;
        }
        const Blueprint tuned = request.with_tier(CLRS_TIER_TUNED)(ground.target);
        if (const Launch* launch = tuned.first_tuned_launch()) {
            auto race = std::find_if(races.begin(), races.end(),
                                     [&](const TierRace& r) { return r.kind == launch->kind; });
            if (race == races.end()) {
                race = races.insert(race, {launch->kind, launch->shape, {}});
            }
            race->entrants.push_back(&entrant);
        }
    }
    return races;
}

void run_tier_race(const TuningGround& ground, const TierRace& tiers) {
    LaunchShape other = tiers.shape;
    other.plain = 1 - other.plain;
    Trial trial(ground, tiers.kind, other);
    for (Entrant* entrant : tiers.entrants) {
        if (!trial.enter(*entrant)) {
            return;
        }
    }
    trial.run(tiers.entrants, [](const Pairing& pairing) {
        return pairing.holder->agrees_to_rounding(pairing.challenger);
    });
}

}  // namespace clrs
