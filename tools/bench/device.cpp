#include "bench/device.hpp"

#include "bench/workbench.hpp"

namespace clresample::bench {

DeviceInfo describe_device(cl_device_id device) {
    const cl::Device wrapper(device, true);
    const cl::Platform platform(wrapper.getInfo<CL_DEVICE_PLATFORM>());
    return {wrapper.getInfo<CL_DEVICE_NAME>(), platform.getInfo<CL_PLATFORM_NAME>(),
            wrapper.getInfo<CL_DRIVER_VERSION>(), is_gpu(device),
            wrapper.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()};
}

bool is_gpu(cl_device_id device) {
    return (cl::Device(device, true).getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

std::string failure_text(const std::exception& failure) {
    if (const auto* opencl = dynamic_cast<const cl::Error*>(&failure)) {
        return failure.what() + (" failed with OpenCL error " + std::to_string(opencl->err()));
    }
    return failure.what();
}

}  // namespace clresample::bench
