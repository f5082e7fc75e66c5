#pragma once

#include "api/runtime.hpp"
#include "ops/launch/plan.hpp"

struct clrs_plan {
    clrs::Plan plan;
};

namespace clrs {

// The runtime's device, with the launch shapes that have been tuned for it.
Target target_of(const clrs_runtime& runtime);

}  // namespace clrs
