#pragma once

#include "device/log.hpp"

#include <cstdint>
#include <string>

namespace clrs {

struct CacheSettings {
    std::string directory;  // absolute; empty for a cache in memory only
    uint64_t memory_bytes = 0;
    uint64_t disk_bytes = 0;
    Log log;
};

// Reads the environment if the options name no folder.
CacheSettings cache_settings(const clrs_runtime_options& options);

}  // namespace clrs
