#pragma once

#include "host.hpp"

#include <set>
#include <string>

namespace clresample::ort {

// The provider's options, which docs/onnxruntime.md describes.
struct Options {
    // Throws for a name or a value that it does not know.
    explicit Options(const OrtSessionOptions* session);

    std::string device;
    std::string cache_dir;
    bool whole_corners = true;
    clrs_compile compile = CLRS_COMPILE_PLAIN;  // during a run
    uint32_t threshold_microseconds = 100;
    std::set<std::string> operators;
};

}  // namespace clresample::ort
