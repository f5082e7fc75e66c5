#pragma once

#include "cache/kernel_cache.hpp"
#include "device/ramp.hpp"

// One start of an app: a new context and a new cache.
struct Session {
    explicit Session(clrs::CacheSettings settings,
                     std::shared_ptr<clrs::Device> on = ramp::open_device())
        : device(std::move(on)), cache(device, std::move(settings)) {}

    bool gets_right_result(int step = 1) {
        return ramp::is_right(*device, *cache.program(ramp::spec(step)), step);
    }

    [[nodiscard]] clrs::Key key(int step = 1) const {
        return clrs::program_key(device->identity(), ramp::spec(step));
    }

    [[nodiscard]] std::string counts() const {
        const clrs_cache_info info = cache.info();
        return clrs::concatenate("compiled ", info.compiled, ", loaded ", info.loaded,
                                 ", rejected ", info.rejected, ", stale ", info.stale);
    }

    std::shared_ptr<clrs::Device> device;
    clrs::KernelCache cache;
};

inline constexpr const char* compiled_once = "compiled 1, loaded 0, rejected 0, stale 0";
inline constexpr const char* loaded_once = "compiled 0, loaded 1, rejected 0, stale 0";
inline constexpr const char* rejected_once = "compiled 1, loaded 0, rejected 1, stale 0";
inline constexpr const char* stale_once = "compiled 1, loaded 0, rejected 0, stale 1";
