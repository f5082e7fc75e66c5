#pragma once

#include "commands/job.hpp"

namespace clresample::cli {

struct Coordinates {
    clrs_warp warp;
    Array values;  // with a batch axis
    Shape shape;   // of the result, in the library's order
};

// The grid, flow, matrices or boxes, checked against the source.
Coordinates load_coordinates(const SampleOptions& options, const Job& job);

}  // namespace clresample::cli
