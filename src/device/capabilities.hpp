#pragma once

#include <clresample/clresample.h>

#include <cstdint>
#include <string>
#include <vector>

namespace clrs {

// What planning knows of a device. Plain data, so that tests can describe any device.
struct Capabilities {
    std::string name;
    std::string vendor;
    bool is_cpu = false;
    bool unified_memory = false;
    bool has_int64 = false;
    bool has_fma = false;
    bool has_own_local_memory = false;   // on Mali and on CPUs it is ordinary memory
    bool is_mesa = false;                // the driver, whatever the device
    bool works_in_host_memory = false;   // PoCL's CPU device never copies a CL_MEM_USE_HOST_PTR
    bool takes_register_budget = false;  // cl_nv_compiler_options
    bool takes_ptx = false;              // NVIDIA's, of compute capability 7.2 or later
    size_t compute_units = 0;
    size_t max_group_size = 0;  // along the first dimension
    size_t max_parameter_bytes = 0;
    uint64_t local_memory_bytes = 0;
    uint64_t max_allocation_bytes = 0;
    uint64_t max_image_width = 0;  // 0 on a device with no images
    uint64_t max_image_height = 0;
    std::vector<cl_image_format> readable_formats;
    std::vector<cl_image_format> writable_formats;

    [[nodiscard]] bool is_nvidia() const {
        return !is_mesa && vendor.find("NVIDIA") != std::string::npos;
    }
};

}  // namespace clrs
