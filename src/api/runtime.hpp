#pragma once

#include "cache/kernel_cache.hpp"
#include "device/device.hpp"

#include <memory>

struct clrs_runtime {
    std::shared_ptr<clrs::Device> device;
    std::unique_ptr<clrs::KernelCache> cache;
};
