// Confirms which kernel a plan took, and with which options.
#pragma once

#include "ops/cases.hpp"

namespace cases {

struct Path {
    std::string kernel;
    std::vector<std::string> options;
};

inline JobOptions on_gpu_kernels(const std::string& launch_shape = "") {
    return {&runtime_of_class("gpu", launch_shape)};
}

inline Path with(Path path, const std::string& option) {
    path.options.push_back(option);
    return path;
}

// A bare name stands for any value.
inline bool has_option(const Outcome& outcome, const std::string& option) {
    const std::string options = outcome.kernels.at(0).options + " ";
    return options.find("-D " + option + " ") != std::string::npos ||
           options.find("-D " + option + "=") != std::string::npos;
}

inline void check_path(const Outcome& outcome, const Path& path) {
    REQUIRE(outcome.kernels.size() == 1);
    CAPTURE(outcome.kernels[0].options);
    CHECK(outcome.kernels[0].name == path.kernel);
    CHECK(outcome.scratch_bytes == 0);
    for (const std::string& option : path.options) {
        CAPTURE(option);
        CHECK(has_option(outcome, option));
    }
}

inline void expect_path_on(const JobOptions& options, const Path& path, const Resize& resize,
                           const Forms& forms, const std::vector<Shapes>& table) {
    for (const Shapes& shapes : table) {
        CAPTURE(shapes.from, shapes.to);
        check_path(support::expect_resize(resize, {forms.from, shapes.from}, {forms.to, shapes.to},
                                          options),
                   path);
    }
}

}  // namespace cases
