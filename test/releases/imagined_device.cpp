#include "releases/imagined_device.hpp"

#include <clresample/clresample.h>
#include <dlfcn.h>

#include <cstring>

#define REAL(name) reinterpret_cast<decltype(&(name))>(real_function(#name))

releases::ImaginedDevice& releases::imagined_device() {
    static ImaginedDevice device;
    return device;
}

namespace {

using releases::imagined_device;

void* real_function(const char* name) {
    static void* const library = dlopen("libOpenCL.so.1", RTLD_NOW);
    return dlsym(library, name);
}

struct Answer {
    size_t room;
    void* value;
    size_t* size;

    [[nodiscard]] cl_int bytes(const void* given, size_t count) const {
        if (value != nullptr && room < count) {
            return CL_INVALID_VALUE;
        }
        if (value != nullptr) {
            std::memcpy(value, given, count);
        }
        if (size != nullptr) {
            *size = count;
        }
        return CL_SUCCESS;
    }
    [[nodiscard]] cl_int text(const std::string& given) const {
        return bytes(given.c_str(), given.size() + 1);
    }
    template <class Number>
    [[nodiscard]] cl_int number(Number given) const {
        return bytes(&given, sizeof given);
    }
};

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): OpenCL's headers differ

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info question, size_t room,
                         void* value, size_t* size) {
    const Answer answer{room, value, size};
    switch (question) {
        case CL_PLATFORM_NAME:
            return answer.text("Imagined platform");
        case CL_PLATFORM_VERSION:
            return answer.text("OpenCL 1.2 imagined");
        default:
            return REAL(clGetPlatformInfo)(platform, question, room, value, size);
    }
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info question, size_t room, void* value,
                       size_t* size) {
    const Answer answer{room, value, size};
    switch (question) {
        case CL_DEVICE_VENDOR:
            return answer.text("Imagined vendor");
        case CL_DEVICE_NAME:
            return answer.text("Imagined device");
        case CL_DEVICE_VERSION:
            return answer.text("OpenCL 1.2 imagined");
        case CL_DRIVER_VERSION:
            return answer.text(imagined_device().driver_version);
        // These bear on a launch's kind and options.
        case CL_DEVICE_EXTENSIONS:
            return answer.text("");
        case CL_DEVICE_MAX_COMPUTE_UNITS:
            return answer.number<cl_uint>(4);
        case CL_DEVICE_LOCAL_MEM_SIZE:
            return answer.number<cl_ulong>(48 << 10);
        default:
            return REAL(clGetDeviceInfo)(device, question, room, value, size);
    }
}

cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id*, const size_t*,
                                     const unsigned char**, cl_int*, cl_int* error) {
    ++imagined_device().binaries_offered;
    if (error != nullptr) {
        *error = CL_INVALID_BINARY;
    }
    return nullptr;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* error) {
    const char* empty = "kernel void empty() {}";
    return imagined_device().compiles
               ? REAL(clCreateProgramWithSource)(context, count, texts, lengths, error)
               : REAL(clCreateProgramWithSource)(context, 1, &empty, nullptr, error);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                      void* user) {
    return REAL(clBuildProgram)(program, count, devices, imagined_device().compiles ? options : "",
                                notify, user);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* error) {
    return REAL(clCreateKernel)(program, imagined_device().compiles ? name : "empty", error);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
    return imagined_device().compiles ? REAL(clSetKernelArg)(kernel, index, size, value)
                                      : CL_SUCCESS;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
