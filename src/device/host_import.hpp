// Mali's driver copies a CL_MEM_USE_HOST_PTR buffer, but can map host pages into the GPU.
#pragma once

#include "device/opencl.hpp"

namespace clrs {

// cl_arm_import_memory_host, on a device that has it.
class HostImport {
public:
    HostImport() = default;
    explicit HostImport(const cl::Device& device);

    // Null where the device or the memory does not allow it. What a kernel writes is in the memory
    // once the queue has finished; older drivers refuse to map or read such a buffer.
    [[nodiscard]] cl::Buffer operator()(const cl::Context& context, cl_mem_flags access,
                                        void* start, size_t bytes) const;

private:
    decltype(&clImportMemoryARM) import_ = nullptr;
    size_t cache_line_bytes_ = 1;
};

}  // namespace clrs
