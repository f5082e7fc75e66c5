// What the command line asks OpenCL itself.
#pragma once

#include "report.hpp"

namespace clresample::cli {

// In the order that --device counts them.
std::vector<cl_device_id> all_devices();

std::string device_name(cl_device_id device);
std::uint64_t largest_allocation(cl_device_id device);
DeviceReport describe_device(cl_device_id device);

}  // namespace clresample::cli
