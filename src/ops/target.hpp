#pragma once

#include "device/capabilities.hpp"
#include "ops/launch_shape.hpp"

#include <functional>
#include <string>

namespace clrs {

// What the environment asks of a runtime's plans.
struct Overrides {
    std::string device_class;  // CLRESAMPLE_DEVICE_CLASS: "gpu" or "cpu" kernels on any device
    std::string launch_shape;  // CLRESAMPLE_LAUNCH: fields that replace every kind's

    static Overrides from_environment();
};

// What an operation is planned for.
struct Target {
    explicit Target(const Capabilities& capabilities, const Overrides& overrides = {});

    [[nodiscard]] LaunchShape shape(const std::string& kind) const;

    // Halves `repeats` until the items that it leaves of `single_items` can fill the device,
    // unless they are forced.
    [[nodiscard]] int affordable_repeats(int repeats, int64_t single_items) const;

    // Refuses an image that the device cannot hold, read or write.
    void check_tensor(const clrs_tensor& tensor, const char* name, bool written) const;

    const Capabilities& device;
    bool cpu_kernels;
    size_t group_limit;
    std::string forced_shape;
    std::function<std::string(const std::string& kind)> tuned_shape;
};

}  // namespace clrs
