// Reads and writes whole files. A failure names the file.
#pragma once

#include "data/array.hpp"

#include <string>

namespace clresample::cli {

enum class Format { npy, png, jpeg };

inline constexpr int default_jpeg_quality = 95;

struct Contents {
    Format format = Format::npy;
    Array array;  // of a picture, H, W, C
    Bytes colour_profile;
};

// The format is told from the file's first bytes, whatever its name.
Contents read_contents(const std::string& path);

// From the extension, in any case.
Format output_format(const std::string& path);

// Refuses a type or shape that the format cannot hold.
void check_format_holds(Format format, clrs_type type, const Shape& shape);

void write_contents(const std::string& path, Contents contents,
                    int jpeg_quality = default_jpeg_quality);

}  // namespace clresample::cli
