#pragma once

#include "device/capabilities.hpp"
#include "ops/launch/shape.hpp"

#include <functional>
#include <string>

namespace clrs {

// Drivers add a little to a kernel's local memory.
constexpr int64_t reserved_local_bytes = 128;

// Sampling copies its source to local memory only on a device with 48 KB. With less, a copy holds
// too little, and local memory is often just the cache.
constexpr int64_t ample_local_bytes = (48 << 10) - reserved_local_bytes;

// What the environment asks of a runtime's plans.
struct Overrides {
    std::string device_class;  // CLRESAMPLE_DEVICE_CLASS: "gpu" or "cpu" kernels on any device
    std::string launch_shape;  // CLRESAMPLE_LAUNCH: fields that replace every kind's
    std::string tier;     // CLRESAMPLE_TIER: "plain" or "tuned", where a request leaves it open
    bool traces = false;  // CLRESAMPLE_TEST_TRACE: kernels print the paths that they take

    static Overrides from_environment();
};

// What an operation is planned for.
struct Target {
    explicit Target(const Capabilities& capabilities, const Overrides& overrides = {});

    // The built-in shape, as tuning and the environment amend it.
    [[nodiscard]] LaunchShape shape(const std::string& kind, const BuiltInShapes& built_in,
                                    const std::string& finer_words = {}) const;

    // What a kernel's own local arrays may take.
    [[nodiscard]] int64_t local_bytes() const;
    // Whether they may take ample_local_bytes.
    [[nodiscard]] bool has_ample_local_memory() const { return local_bytes() >= ample_local_bytes; }

    // Halves `repeats` until the items that it leaves of `single_items` can fill the device,
    // unless they are forced.
    [[nodiscard]] int affordable_repeats(int repeats, int64_t single_items) const;

    // Refuses an image that the device cannot hold, read or write.
    void check_tensor(const clrs_tensor& tensor, const char* name, bool written) const;

    const Capabilities& device;
    bool cpu_kernels;
    bool is_measured;  // the tuned tier is known to be the faster one here
    clrs_tier tier;
    bool traces;
    size_t group_limit;
    std::string forced_shape;
    std::function<std::string(const std::string& kind)> tuned_shape;
};

}  // namespace clrs
