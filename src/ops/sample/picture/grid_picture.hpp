#pragma once

#include "ops/sample/sampling.hpp"

namespace clrs {

// Linear sampling of 8-bit RGB and RGBA pictures into a buffer, with every stage.
std::optional<Launch> grid_picture_launch(const Target& target, const Sampling& sampling);

}  // namespace clrs
