#pragma once

#include <clresample/clresample.hpp>

#include <string>

namespace support {

// The runtime that tests share, on the device that CLRESAMPLE_TEST_DEVICE selects.
const clresample::Runtime& runtime();

// False for a simulator, which claims every type.
bool device_is_gpu();

// One in the same context that plans as if CLRESAMPLE_DEVICE_CLASS were "gpu" or "cpu", or as
// if CLRESAMPLE_TIER were "plain", and CLRESAMPLE_LAUNCH were `launch_shape`. If it `traces`, its
// kernels print the paths that they take.
const clresample::Runtime& runtime_of_class(const std::string& device_class,
                                            const std::string& launch_shape = "",
                                            bool traces = false);

// The value of an environment variable, or `otherwise` if it is not set.
std::string setting(const char* name, const std::string& otherwise = "");

}  // namespace support
