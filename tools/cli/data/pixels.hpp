// Arithmetic on a picture's pixels: H, W, C arrays of u8 or u16, with any alpha last.
#pragma once

#include "data/array.hpp"

namespace clresample::cli {

// The value of white, and of opaque.
float full_scale(clrs_type type);

bool has_alpha(const Array& pixels);
bool has_transparency(const Array& pixels);

// One channel times alpha, or alpha itself, as H, W, 1. Nothing is rounded to the picture's levels,
// so faint pixels keep their colour: the products of bytes are u16, and others f32.
Array premultiplied(const Array& pixels, std::size_t channel);
// The same of one pixel of a picture of `type`.
float premultiplied(const std::vector<float>& pixel, std::size_t channel, clrs_type type);

// Both take such channels back, once they are f32, to the scale of a picture of `type`.
void unpremultiply(Array& colour, const Array& alpha, clrs_type type);
void clamp_levels(Array& alpha, clrs_type type);

// Between u8 and u16, keeping white white.
Array with_depth(const Array& pixels, clrs_type type);

// Drops the alpha channel.
Array on_white(Array pixels);

// Turns pixels that were stored with an EXIF orientation of 1 to 8.
Array upright(Array pixels, int orientation);

}  // namespace clresample::cli
