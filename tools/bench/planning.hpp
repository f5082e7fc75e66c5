#pragma once

#include "bench/workload.hpp"

#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace clresample::bench {

struct Planned {
    std::optional<Plan> plan;
    std::string refusal;  // why there is no plan
    clrs_status status = CLRS_OK;
};

// Plans on all cores, so that compiles overlap, and prints a line for each workload.
std::vector<Planned> plan_all(const Runtime& runtime, const std::vector<Workload>& workloads,
                              std::ostream& progress);

}  // namespace clresample::bench
