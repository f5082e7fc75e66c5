// Every OpenCL function that the library calls, and a way to define a stand-in for one.
#pragma once

#include <clresample/clresample.h>

#include <tuple>

// X(name, number of parameters). The build reads the names from these lines too.
#define CLRS_OPENCL_CALLS(X)                       \
    X(clBuildProgram, 6)                           \
    X(clCreateBuffer, 5)                           \
    X(clCreateCommandQueue, 4)                     \
    X(clCreateContext, 6)                          \
    X(clCreateImage, 6)                            \
    X(clCreateKernel, 3)                           \
    X(clCreateProgramWithBinary, 7)                \
    X(clCreateProgramWithSource, 5)                \
    X(clEnqueueBarrierWithWaitList, 4)             \
    X(clEnqueueCopyBufferToImage, 9)               \
    X(clEnqueueCopyImageToBuffer, 9)               \
    X(clEnqueueFillBuffer, 9)                      \
    X(clEnqueueMapBuffer, 10)                      \
    X(clEnqueueMapImage, 12)                       \
    X(clEnqueueMarkerWithWaitList, 4)              \
    X(clEnqueueNDRangeKernel, 9)                   \
    X(clEnqueueReadBuffer, 9)                      \
    X(clEnqueueReadImage, 11)                      \
    X(clEnqueueUnmapMemObject, 6)                  \
    X(clEnqueueWriteBuffer, 9)                     \
    X(clEnqueueWriteImage, 11)                     \
    X(clFinish, 1)                                 \
    X(clFlush, 1)                                  \
    X(clGetCommandQueueInfo, 5)                    \
    X(clGetContextInfo, 5)                         \
    X(clGetDeviceIDs, 5)                           \
    X(clGetDeviceInfo, 5)                          \
    X(clGetEventInfo, 5)                           \
    X(clGetEventProfilingInfo, 5)                  \
    X(clGetExtensionFunctionAddressForPlatform, 2) \
    X(clGetImageInfo, 5)                           \
    X(clGetKernelWorkGroupInfo, 6)                 \
    X(clGetMemObjectInfo, 5)                       \
    X(clGetPlatformIDs, 3)                         \
    X(clGetPlatformInfo, 5)                        \
    X(clGetProgramBuildInfo, 6)                    \
    X(clGetProgramInfo, 5)                         \
    X(clGetSupportedImageFormats, 6)               \
    X(clReleaseCommandQueue, 1)                    \
    X(clReleaseContext, 1)                         \
    X(clReleaseDevice, 1)                          \
    X(clReleaseEvent, 1)                           \
    X(clReleaseKernel, 1)                          \
    X(clReleaseMemObject, 1)                       \
    X(clReleaseProgram, 1)                         \
    X(clRetainCommandQueue, 1)                     \
    X(clRetainContext, 1)                          \
    X(clRetainDevice, 1)                           \
    X(clRetainEvent, 1)                            \
    X(clRetainKernel, 1)                           \
    X(clRetainMemObject, 1)                        \
    X(clRetainProgram, 1)                          \
    X(clSetKernelArg, 4)                           \
    X(clWaitForEvents, 2)

namespace clrs {

template <class Function>
struct Signature;

template <class Result, class... Parameters>
struct Signature<Result(Parameters...)> {
    using result = Result;
    template <size_t index>
    using parameter = std::tuple_element_t<index, std::tuple<Parameters...>>;
};

}  // namespace clrs

// Defines the function `name`, with the signature that OpenCL declares, as a call of `callee`.
#define CLRS_DEFINE_OPENCL_CALL(name, count, callee)                                        \
    clrs::Signature<decltype(name)>::result name(CLRS_EACH_##count(CLRS_PARAMETER, name)) { \
        return (callee)(CLRS_EACH_##count(CLRS_ARGUMENT, name));                            \
    }

#define CLRS_PARAMETER(name, index) clrs::Signature<decltype(name)>::parameter<index> a##index
#define CLRS_ARGUMENT(name, index) a##index
#define CLRS_EACH_1(F, name) F(name, 0)
#define CLRS_EACH_2(F, name) CLRS_EACH_1(F, name), F(name, 1)
#define CLRS_EACH_3(F, name) CLRS_EACH_2(F, name), F(name, 2)
#define CLRS_EACH_4(F, name) CLRS_EACH_3(F, name), F(name, 3)
#define CLRS_EACH_5(F, name) CLRS_EACH_4(F, name), F(name, 4)
#define CLRS_EACH_6(F, name) CLRS_EACH_5(F, name), F(name, 5)
#define CLRS_EACH_7(F, name) CLRS_EACH_6(F, name), F(name, 6)
#define CLRS_EACH_8(F, name) CLRS_EACH_7(F, name), F(name, 7)
#define CLRS_EACH_9(F, name) CLRS_EACH_8(F, name), F(name, 8)
#define CLRS_EACH_10(F, name) CLRS_EACH_9(F, name), F(name, 9)
#define CLRS_EACH_11(F, name) CLRS_EACH_10(F, name), F(name, 10)
#define CLRS_EACH_12(F, name) CLRS_EACH_11(F, name), F(name, 11)
