#include "device/device.hpp"

#include "common/failure.hpp"

#include <algorithm>

namespace clrs {
namespace {

void require_member(const cl::Context& context, const cl::Device& device) {
    const auto members = context.getInfo<CL_CONTEXT_DEVICES>();
    // PoCL lists a sub-device's parent in its place.
    for (cl::Device at = device; at() != nullptr; at = at.getInfo<CL_DEVICE_PARENT_DEVICE>()) {
        if (std::any_of(members.begin(), members.end(),
                        [&](const cl::Device& member) { return member() == at(); })) {
            return;
        }
    }
    fail(CLRS_INVALID, "device \"", device.getInfo<CL_DEVICE_NAME>(), "\" is not in the context");
}

std::vector<cl_image_format> image_formats(const cl::Context& context, cl_mem_flags access) {
    std::vector<cl::ImageFormat> formats;
    context.getSupportedImageFormats(access, CL_MEM_OBJECT_IMAGE2D, &formats);
    return {formats.begin(), formats.end()};
}

bool has_extension(const cl::Device& device, const char* name) {
    return device.getInfo<CL_DEVICE_EXTENSIONS>().find(name) != std::string::npos;
}

bool has_int64(const cl::Device& device) {
    return device.getInfo<CL_DEVICE_PROFILE>() == "FULL_PROFILE" ||
           has_extension(device, "cles_khr_int64");
}

bool takes_ptx(const cl::Device& device) {
    if (!has_extension(device, "cl_nv_compiler_options") ||
        !has_extension(device, "cl_nv_device_attribute_query")) {
        return false;
    }
    cl_uint major = 0;
    cl_uint minor = 0;
    device.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &major);
    device.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, &minor);
    return 10 * major + minor >= 72;
}

Capabilities query_capabilities(const cl::Context& context, const cl::Device& device) {
    Capabilities result;
    result.name = device.getInfo<CL_DEVICE_NAME>();
    result.vendor = device.getInfo<CL_DEVICE_VENDOR>();
    // A simulator may claim every type at once.
    const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
    result.is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0;
    cl_bool unified = CL_FALSE;
    device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
    result.unified_memory = unified != CL_FALSE;
    result.has_int64 = has_int64(device);
    result.has_fma = (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_FMA) != 0;
    const std::string platform =
        cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>();
    result.is_mesa = platform == "rusticl";
    result.works_in_host_memory = result.is_cpu && platform == "Portable Computing Language";
    result.max_parameter_bytes = device.getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>();
    result.takes_register_budget = has_extension(device, "cl_nv_compiler_options");
    result.takes_ptx = takes_ptx(device);
    result.compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
    result.max_group_size = std::min(device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                     device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0));
    result.local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
    result.has_own_local_memory = device.getInfo<CL_DEVICE_LOCAL_MEM_TYPE>() == CL_LOCAL;
    result.max_allocation_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    if (device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() != CL_FALSE) {
        result.max_image_width = device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
        result.max_image_height = device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
        result.readable_formats = image_formats(context, CL_MEM_READ_ONLY);
        result.writable_formats = image_formats(context, CL_MEM_WRITE_ONLY);
    }
    return result;
}

}  // namespace

Device::Device(cl::Context context, cl::Device handle)
    : context_(std::move(context)), handle_(std::move(handle)) {
    require_member(context_, handle_);
    capabilities_ = query_capabilities(context_, handle_);
    identity_ = query_identity(handle_);
    if (has_extension(handle_, "cl_arm_import_memory_host")) {
        host_import_ = HostImport(handle_);
    }
    queue_ = cl::CommandQueue(context_, handle_);
    if (!capabilities_.unified_memory) {
        upload_queue_ = cl::CommandQueue(context_, handle_);
    }
}

}  // namespace clrs
