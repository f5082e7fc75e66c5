#pragma once

#include <clresample/clresample.hpp>

#include <string>
#include <string_view>

namespace clresample::cli {

struct NpyHeader {
    std::string descr;
    bool fortran_order = false;
    Shape shape;
};

// Reads the Python dictionary that describes the array in an .npy file.
NpyHeader parse_npy_header(std::string_view dictionary);

}  // namespace clresample::cli
