#pragma once

#include "host.hpp"

#include <string>

namespace clresample::ort {

// The provider's options, which docs/onnxruntime.md describes.
struct Options {
    explicit Options(Ort::ConstSessionOptions session) {
        const auto read = [&](const char* name, const char* fallback) {
            const std::string key = std::string("ep.") + provider_name + "." + name;
            return session.GetConfigEntryOrDefault(key.c_str(), fallback);
        };
        device = read("device", "");
        cache_dir = read("cache_dir", "");
        const std::string corners = read("whole_corners", "0");
        require(corners == "0" || corners == "1",
                "whole_corners is " + corners + ": it must be 0 or 1");
        whole_corners = corners == "1";
    }

    std::string device;
    std::string cache_dir;
    bool whole_corners;
};

}  // namespace clresample::ort
