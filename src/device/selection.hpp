#pragma once

#include "device/device.hpp"
#include "device/log.hpp"

#include <memory>
#include <string>
#include <vector>

namespace clrs {

struct Candidate {
    std::string platform;
    std::string name;
    cl_device_type type = 0;
    cl::Device handle;
};

// The index of the device that a selector names: see clrs_runtime_open.
size_t choose_device(const std::vector<Candidate>& candidates, const std::string& selector);

// Chooses among the devices of all platforms, and makes a context.
std::shared_ptr<Device> open_device(const std::string& selector, const Log& log = {});

}  // namespace clrs
