#include "device/queries.hpp"

#include "messages.hpp"

namespace clresample::cli {
namespace {

void check(cl_int code) {
    if (code != CL_SUCCESS) {
        fail("asking OpenCL about its devices failed with code ", code);
    }
}

template <class Value>
Value device_value(cl_device_id device, cl_device_info what) {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers
    check(clGetDeviceInfo(device, what, sizeof(Value), &value, nullptr));
    return value;
}

template <class Query, class Object>
std::string info_text(Query query, Object object, cl_uint what) {
    std::size_t size = 0;
    check(query(object, what, 0, nullptr, &size));
    std::vector<char> letters(size + 1);
    check(query(object, what, size, letters.data(), nullptr));
    return letters.data();
}

std::string type_name(cl_device_type type) {
    if ((type & CL_DEVICE_TYPE_GPU) != 0) {
        return "gpu";
    }
    return (type & CL_DEVICE_TYPE_CPU) != 0 ? "cpu" : "other";
}

}  // namespace

std::vector<cl_device_id> all_devices() {
    cl_uint count = 0;
    check(clGetPlatformIDs(0, nullptr, &count));
    std::vector<cl_platform_id> platforms(count);
    check(clGetPlatformIDs(count, platforms.data(), nullptr));

    std::vector<cl_device_id> devices;
    for (cl_platform_id platform : platforms) {
        // A driver whose hardware is absent fails here, and must not hide the others.
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS) {
            const std::size_t first = devices.size();
            devices.resize(first + count);
            check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data() + first,
                                 nullptr));
        }
    }
    return devices;
}

std::string device_name(cl_device_id device) {
    return info_text(clGetDeviceInfo, device, CL_DEVICE_NAME);
}

std::uint64_t largest_allocation(cl_device_id device) {
    return device_value<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

DeviceReport describe_device(cl_device_id device) {
    DeviceReport report;
    report.name = device_name(device);
    report.type = type_name(device_value<cl_device_type>(device, CL_DEVICE_TYPE));
    report.platform =
        info_text(clGetPlatformInfo, device_value<cl_platform_id>(device, CL_DEVICE_PLATFORM),
                  CL_PLATFORM_NAME);
    report.driver = info_text(clGetDeviceInfo, device, CL_DRIVER_VERSION);
    report.memory_bytes = device_value<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
    if (device_value<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != 0) {
        report.image_width = device_value<std::size_t>(device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
        report.image_height = device_value<std::size_t>(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    }
    return report;
}

}  // namespace clresample::cli
