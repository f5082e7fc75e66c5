// Stands between the library and OpenCL, to watch it and to make it fail.
// With PRETEND_DISCRETE_GPU set, the device claims to have 64 MiB at most of memory of its own.
#pragma once

#include <mutex>
#include <vector>

namespace support {

struct Driver {
    std::mutex mutex;
    std::vector<const void*> memory_used_in_place;
    int buffers_allocated = 0;
    int transfers = 0;
    bool launches_fail = false;

    void forget() {
        memory_used_in_place.clear();
        buffers_allocated = transfers = 0;
    }
};

Driver& driver();

}  // namespace support
