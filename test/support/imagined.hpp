// A device to plan for, with nothing behind it.
#pragma once

#include "device/capabilities.hpp"
#include "tensor/image_format.hpp"

inline clrs::Capabilities imagined_device(const std::string& vendor) {
    clrs::Capabilities device;
    device.vendor = vendor;
    device.is_cpu = vendor == "a CPU";
    device.compute_units = 8;
    device.max_group_size = 256;
    device.local_memory_bytes = 48 << 10;
    device.max_allocation_bytes = uint64_t{1} << 32;
    device.has_int64 = device.has_fma = vendor != "Adreno";
    device.has_own_local_memory = vendor != "Mali";
    device.max_parameter_bytes = 1024;
    device.takes_ptx = device.takes_register_budget = device.is_nvidia();
    device.max_image_width = device.max_image_height = 16384;
    for (const cl_channel_order order : {CL_R, CL_RG, CL_RGBA}) {
        for (clrs_type type = CLRS_F32; type <= CLRS_F64; ++type) {
            device.readable_formats.push_back(
                {order, clrs::default_image_format(type).image_channel_data_type});
        }
        device.readable_formats.push_back({order, CL_UNORM_INT8});
        device.readable_formats.push_back({order, CL_UNORM_INT16});
    }
    device.writable_formats = device.readable_formats;
    return device;
}
