#pragma once

#include <clresample/clresample.h>

#include <exception>
#include <string>

namespace clresample::bench {

struct DeviceInfo {
    std::string name, platform, driver;
    bool gpu = false;
    unsigned compute_units = 0;
};

DeviceInfo describe_device(cl_device_id device);
bool is_gpu(cl_device_id device);

// An exception's message, with the code if an OpenCL call threw it.
std::string failure_text(const std::exception& failure);

}  // namespace clresample::bench
