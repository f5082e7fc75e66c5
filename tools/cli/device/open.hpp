#pragma once

#include "options.hpp"

namespace clresample::cli {

Runtime open_runtime(const GlobalOptions& options);

// For commands whose whole effect is on the cache folder: refuses to go on without one.
Runtime open_runtime_with_folder(const GlobalOptions& options);

}  // namespace clresample::cli
