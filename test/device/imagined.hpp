// A device to plan for, with nothing behind it.
#pragma once

#include "device/capabilities.hpp"

inline clrs::Capabilities imagined_device(const std::string& vendor) {
    clrs::Capabilities device;
    device.vendor = vendor;
    device.is_cpu = vendor == "a CPU";
    device.compute_units = 8;
    device.max_group_size = 256;
    device.local_memory_bytes = 48 << 10;
    device.max_allocation_bytes = uint64_t{1} << 32;
    return device;
}
