#pragma once

#include "api/plan_cache.hpp"
#include "device/device.hpp"
#include "ops/launch/target.hpp"

#include <memory>

struct clrs_runtime {
    std::shared_ptr<clrs::Device> device;
    std::unique_ptr<clrs::KernelCache> cache;
    clrs::Overrides overrides = clrs::Overrides::from_environment();
    clrs::PlanCache plans{};
};
