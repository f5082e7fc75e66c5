#include "support/driver.hpp"

#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdlib>

#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

namespace support {

Driver& driver() {
    static Driver state;
    return state;
}

}  // namespace support

using support::driver;

namespace {

void count_transfer() {
    const std::lock_guard lock(driver().mutex);
    ++driver().transfers;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                       size_t* written) {
    const cl_int code = REAL(clGetDeviceInfo)(device, name, size, value, written);
    if (value != nullptr && std::getenv("PRETEND_DISCRETE_GPU") != nullptr) {
        if (name == CL_DEVICE_HOST_UNIFIED_MEMORY) {
            *static_cast<cl_bool*>(value) = CL_FALSE;
        } else if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE) {
            *static_cast<cl_ulong*>(value) = 64 << 20;
        }
    }
    return code;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* memory,
                      cl_int* code) {
    const std::lock_guard lock(driver().mutex);
    if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
        driver().memory_used_in_place.push_back(memory);
    } else {
        ++driver().buffers_allocated;
    }
    return REAL(clCreateBuffer)(context, flags, size, memory, code);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void* from, cl_uint waits, const cl_event* wait,
                            cl_event* event) {
    count_transfer();
    return REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, from, waits, wait,
                                      event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void* to, cl_uint waits, const cl_event* wait,
                           cl_event* event) {
    count_transfer();
    return REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, to, waits, wait, event);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint waits, const cl_event* wait, cl_event* event) {
    return driver().launches_fail ? CL_OUT_OF_RESOURCES
                                  : REAL(clEnqueueNDRangeKernel)(queue, kernel, rank, offset,
                                                                 global, local, waits, wait, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
