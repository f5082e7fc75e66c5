#pragma once

#include <clresample/clresample.h>

namespace clresample::bench {

// What --tier and --compile ask of every operation.
struct ProgramChoice {
    clrs_tier tier = CLRS_TIER_AUTO;
    clrs_compile compile = CLRS_COMPILE_ANY;

    template <class Operation>
    [[nodiscard]] Operation applied_to(Operation operation) const {
        operation.tier = tier;
        operation.compile = compile;
        return operation;
    }
};

inline const char* tier_name(clrs_tier tier) {
    return tier == CLRS_TIER_PLAIN ? "plain" : "tuned";
}

}  // namespace clresample::bench
