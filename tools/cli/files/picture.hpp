#pragma once

#include "data/array.hpp"

namespace clresample::cli {

struct Picture {
    Array pixels;          // H, W, C of u8 or u16: grey, grey and alpha, RGB or RGBA
    Bytes colour_profile;  // ICC, if the file has one
};

// Decoders turn the picture upright. A build without pictures refuses all four calls.
Picture decode_png(const Bytes& file);
Picture decode_jpeg(const Bytes& file);
Bytes encode_png(const Picture& picture);
Bytes encode_jpeg(const Picture& picture, int quality);

}  // namespace clresample::cli
