#include "device/host_import.hpp"

#include <algorithm>

namespace clrs {

HostImport::HostImport(const cl::Device& device)
    : import_(reinterpret_cast<decltype(import_)>(clGetExtensionFunctionAddressForPlatform(
          cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())(), "clImportMemoryARM"))),
      cache_line_bytes_(
          std::max<size_t>(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE>(), 64)) {}

cl::Buffer HostImport::operator()(const cl::Context& context, cl_mem_flags access, void* start,
                                  size_t bytes) const {
    // Without coherent caches the start must be a cache line's, and no query tells if they are.
    if (import_ == nullptr || reinterpret_cast<uintptr_t>(start) % cache_line_bytes_ != 0) {
        return {};
    }
    // It fails, for one, on a page that another import holds.
    cl_int code = CL_SUCCESS;
    return cl::Buffer(import_(context(), access, nullptr, start, bytes, &code));
}

}  // namespace clrs
