// The tests use CLHPP as a host would: with their own settings, apart from the library's.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

namespace support {

// Both belong to runtime(). The queue is in order.
const cl::Context& context();
const cl::CommandQueue& queue();

}  // namespace support
