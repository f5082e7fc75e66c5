// Stands between this program and OpenCL, so that any machine's device is the one that the stored
// entries belong to. For one thread.
#pragma once

#include <string>

namespace releases {

struct ImaginedDevice {
    std::string driver_version = "1";
    // If not, every program is an empty one: it plans like any other, but must not be run.
    bool compiles = true;
    int binaries_offered = 0;  // it refuses them all
};

// Change it before opening a runtime.
ImaginedDevice& imagined_device();

}  // namespace releases
