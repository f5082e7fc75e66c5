// Arithmetic on a picture's pixels: H, W, C arrays of u8 or u16, with any alpha last.
#pragma once

#include "data/array.hpp"

namespace clresample::cli {

// The value of white, and of opaque.
float full_scale(clrs_type type);

bool has_alpha(const Array& pixels);
bool has_transparency(const Array& pixels);

// Both work in f32 on the picture's own scale, so that faint pixels keep their colour. Any array
// whose last axis is the channels will do.
void premultiply(Array& pixels, float opaque);
void unpremultiply(Array& pixels, float opaque);

// Between u8 and u16, keeping white white.
Array with_depth(const Array& pixels, clrs_type type);

// Drops the alpha channel.
Array on_white(const Array& pixels);

// Turns pixels that were stored with an EXIF orientation of 1 to 8.
Array upright(Array pixels, int orientation);

}  // namespace clresample::cli
