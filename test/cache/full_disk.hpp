// A full disk, imitated with POSIX's limit on the size of a file.
#pragma once

#include "device/observe.hpp"

#include <sys/resource.h>

#include <algorithm>

inline void limit_file_size(rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

// A compile is logged after the driver has written its files and before the cache writes its own.
// From then on, a write past 100 bytes fails and raises SIGXFSZ.
inline void fill_disk_after_compile(void* warnings, clrs_log_level level, const char* message) {
    if (std::string_view(message).substr(0, 8) == "compiled") {
        limit_file_size(100);
    } else if (warnings != nullptr) {
        static_cast<Warnings*>(warnings)->log().callback(warnings, level, message);
    }
}
