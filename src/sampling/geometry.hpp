// How models' preprocessors round a picture's lengths, and where they crop and pad it.
#pragma once

#include <clresample/clresample.h>

#include <array>

namespace clrs {

// Height, then width.
using Sides = std::array<int64_t, 2>;

struct Framing {
    Sides resized;
    Sides shape;    // of the destination
    Sides start{};  // of the resized picture in it; negative where it is cropped
};

// Checks every field of `geometry`. `arithmetic` tells transformers' two backends apart.
Framing frame_picture(const clrs_geometry& geometry, Sides picture, clrs_framework arithmetic);

}  // namespace clrs
