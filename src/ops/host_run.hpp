#pragma once

#include "ops/plan.hpp"

namespace clrs {

// Blocks until the destination is in the caller's memory.
void run_on_host_memory(const Plan& plan, const clrs_host_bindings& bindings);

}  // namespace clrs
