#pragma once

#include "ops/tune/contest.hpp"

namespace clrs {

struct BoundRequest {
    Request request;
    Bindings bindings;  // scratch is not used
};

// Looks for faster launch shapes for the kinds of launch in `requests`, and stores them.
void tune(const TuningGround& ground, const std::vector<BoundRequest>& requests,
          const clrs_tune_options& options);

}  // namespace clrs
