#pragma once

#include "ops/launch/plan.hpp"

namespace clrs {

// A block of the caller's memory, with a tensor's element [0, 0, ...] at `offset`.
struct HostBlock {
    const void* start;
    size_t bytes, offset;
};

// Blocks until all that the plan writes is in the caller's memory.
void run_on_host_memory(const Plan& plan, const Bound<HostBlock>& blocks);

}  // namespace clrs
