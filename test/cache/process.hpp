#pragma once

#include "cache/scratch.hpp"

using Strings = std::vector<std::string>;

// A running cache_worker, with `variables`, each NAME=VALUE, added to its environment.
class Worker {
public:
    Worker(const Scratch& scratch, const std::string& job, const Strings& variables = {});

    // Waits for it to succeed, and returns what it printed.
    std::string output();

    // Its exit status, or the negated number of the signal that ended it.
    int wait();

    // False if it had ended by itself.
    bool kill();

private:
    void start(const std::string& job, const fs::path& folder, const Strings& variables);

    intptr_t id_ = 0;
    fs::path output_;
};

inline Strings without_driver_cache(const Scratch& scratch) {
    return {"POCL_KERNEL_CACHE=0", "POCL_CACHE_DIR=" + (scratch.root / "pocl").string(),
            "CUDA_CACHE_DISABLE=1"};
}
