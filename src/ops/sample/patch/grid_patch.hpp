#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// Linear and cubic sampling of 2-D planes, with many channels and ample local memory.
std::optional<Launch> grid_patch_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
