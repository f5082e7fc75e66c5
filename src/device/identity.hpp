#pragma once

#include <string>

namespace clrs {

// What a stored binary is tied to.
struct DeviceIdentity {
    std::string model;   // the names of the platform, vendor and device
    std::string driver;  // the versions of the platform, device and driver
};

}  // namespace clrs
