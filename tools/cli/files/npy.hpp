#pragma once

#include "data/array.hpp"

#include <string_view>

namespace clresample::cli {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

// Formats 1 to 3, in C or Fortran order and either byte order. Nothing is allocated on the
// header's word alone.
Array decode_npy(Bytes file);

Bytes encode_npy(const Array& array);

}  // namespace clresample::cli
