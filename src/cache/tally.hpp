#pragma once

#include <atomic>
#include <cstdint>

namespace clrs {

// What has become of entries since the cache was made.
struct Tally {
    std::atomic<uint64_t> rejected{0};
    std::atomic<uint64_t> stale{0};
    std::atomic<uint64_t> evicted{0};
};

struct Usage {
    uint64_t entries = 0;
    uint64_t bytes = 0;
};

}  // namespace clrs
