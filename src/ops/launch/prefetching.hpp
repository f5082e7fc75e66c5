// What a launch's work-groups bring into the cache for those that follow.
#pragma once

#include "ops/launch/addressing.hpp"

#include <vector>

namespace clrs {

// The bytes of a buffer that has few gaps, and whose strides fall along `axes`; else 0.
uint64_t swept_bytes(const clrs_tensor& tensor, const std::vector<int>& axes);

struct Prefetching {
    uint64_t traffic_bytes = 0;  // all that the launch reads and writes
    uint64_t lead_bytes = 0;     // how much of that passes between a prefetch and its use
    uint64_t source_bytes = 0, coordinates_bytes = 0;  // as swept_bytes gives them

    [[nodiscard]] Lookahead lookahead(uint64_t bytes, int64_t groups) const;
};

}  // namespace clrs
