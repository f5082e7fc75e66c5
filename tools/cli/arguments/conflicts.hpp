#pragma once

#include "options.hpp"

namespace clresample::cli {

// Throws UsageError for options that contradict each other, or that would have no effect.
void check_conflicts(const Request& request);

}  // namespace clresample::cli
