#pragma once

#include "support/device_block.hpp"
#include "support/harness.hpp"

namespace support {

// A job's memory on the device, for tests that do their own enqueueing.
class Launch {
public:
    explicit Launch(const Job& job);

    [[nodiscard]] clresample::Bindings bindings() const;
    [[nodiscard]] bool wrote_nothing() const { return destination_.unchanged(); }
    // Call once the work is done, or if it is in the shared queue.
    [[nodiscard]] Outcome outcome() const;

private:
    const Job& job_;
    std::optional<DeviceBlock> source_;
    std::optional<DeviceBlock> coordinates_;
    std::optional<DeviceBlock> batch_indices_;
    std::optional<DeviceBlock> scratch_;
    DeviceBlock destination_;
};

}  // namespace support
