#pragma once

#include "device/opencl.hpp"

#include <string>

namespace clrs {

// What stored binaries and tuning results are tied to.
struct DeviceIdentity {
    std::string model;   // the names of the platform, vendor and device
    std::string driver;  // the versions of the platform, device and driver
    std::string chip{};  // tells apart devices of one name, which only their versions do

    // Tuning outlives `driver`, so it cannot rely on that to tell them apart.
    [[nodiscard]] std::string tuned_model() const {
        return chip.empty() ? model : model + ' ' + chip;
    }
};

DeviceIdentity query_identity(const cl::Device& device);

}  // namespace clrs
