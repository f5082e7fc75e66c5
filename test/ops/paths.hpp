// Confirms which kernel ran, and which of its paths. A kernel marks each with TAKES_PATH, and
// prints its name on the way through when it is built to trace.
#pragma once

#include "ops/cases.hpp"

#include <functional>

namespace cases {

struct Path {
    std::string kernel;
    std::vector<std::string> taken;
    std::vector<std::string> avoided = {};
};

inline Path with(Path path, const std::string& taken) {
    path.taken.push_back(taken);
    return path;
}

struct Kernels {
    std::string device_class;
    std::string launch_shape = {};

    [[nodiscard]] JobOptions options(bool traces = false) const {
        return {&runtime_of_class(device_class, launch_shape, traces)};
    }
};

using MakeJob = std::function<Job(const JobOptions&)>;

// The job also has to give the right result.
Outcome expect_path(const Kernels& kernels, const Path& path, const MakeJob& make_job);

void expect_path(const Kernels& kernels, const Path& path, const Resize& resize, const Forms& forms,
                 const std::vector<Shapes>& table);
void expect_path(const Kernels& kernels, const Path& path, const Sample& sample, const Forms& forms,
                 const std::vector<Shapes>& table);

}  // namespace cases
