#pragma once

#include "data/array.hpp"

#include <limits>
#include <string>

namespace clresample::cli {

Bytes read_file(const std::string& path,
                std::size_t most_bytes = std::numeric_limits<std::size_t>::max());

// Refuses a path that write_file cannot succeed on, before any work is spent.
void check_output_path(const std::string& path);

// All or nothing: a failure or a signal leaves no new file, and an existing one as it was.
void write_file(const std::string& path, const Bytes& bytes);

}  // namespace clresample::cli
