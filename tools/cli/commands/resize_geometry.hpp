#pragma once

#include "commands/job.hpp"

namespace clresample::cli {

struct ResizeGeometry {
    Resize resize;
    Shape shape;  // of the result, in the library's order
};

// All of a resize but what it does to each channel.
ResizeGeometry describe_geometry(const ResizeOptions& options, const Job& job);

}  // namespace clresample::cli
