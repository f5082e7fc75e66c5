#pragma once

#include "options.hpp"

namespace clresample::cli {

// Throws UsageError.
Request parse_arguments(int argc, const char* const* argv);

}  // namespace clresample::cli
