#pragma once

#include "ops/tune/runner.hpp"

#include <optional>
#include <vector>

namespace clrs {

// One operation with the best shape so far, and with the one on trial.
struct Pairing {
    Runner* holder;
    Runner challenger;
};

// If the challengers together are clearly faster, each one's time over its holder's.
std::optional<std::vector<double>> race(std::vector<Pairing>& pairings);

}  // namespace clrs
