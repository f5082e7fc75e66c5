// The race between the tiers, which comes before the search for launch shapes.
#pragma once

#include "ops/tune/trial.hpp"

namespace clrs {

// The operations that one kind of tuned launch would serve, and the shape that it has now.
struct TierRace {
    std::string kind;
    LaunchShape shape;
    std::vector<Entrant*> entrants;
};

// Leaves out the operations that force a tier, or have only one.
std::vector<TierRace> tier_races(const TuningGround& ground, std::vector<Entrant>& entrants);

// Stores the other tier if it wins.
void run_tier_race(const TuningGround& ground, const TierRace& tiers);

}  // namespace clrs
