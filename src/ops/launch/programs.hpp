// Getting a request's programs, from the tier that it prefers or else from the plain one.
#pragma once

#include "cache/kernel_cache.hpp"
#include "ops/launch/request.hpp"

namespace clrs {

struct Programs {
    Blueprint blueprint;
    std::vector<std::shared_ptr<const Program>> built;  // one for each launch
    bool stand_in = false;  // plain only because a tuned program has not been compiled yet
};

Programs get_programs(KernelCache& cache, const Request& request, const Target& target);

}  // namespace clrs
