// Which kernel family takes a request.
#pragma once

#include "ops/resize/pass.hpp"
#include "ops/sample/sampling.hpp"

namespace clrs {

// None if no single launch can do the pass.
std::optional<Launch> resize_launch(const Target& target, const Pass& pass);

// Whether a pass that needs several launches should start by converting its frame to RGB.
bool converts_first(const Target& target, const Pass& pass);

Launch sample_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
