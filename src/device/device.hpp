#pragma once

#include "device/capabilities.hpp"
#include "device/host_import.hpp"
#include "device/identity.hpp"
#include "device/opencl.hpp"

namespace clrs {

// One device in one context. The runtime and its plans share it.
class Device {
public:
    // Refuses a device that is not in the context.
    Device(cl::Context context, cl::Device handle);

    [[nodiscard]] const cl::Context& context() const { return context_; }
    [[nodiscard]] const cl::Device& handle() const { return handle_; }
    [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
    [[nodiscard]] const DeviceIdentity& identity() const { return identity_; }
    [[nodiscard]] const HostImport& host_import() const { return host_import_; }

    // In order, and never seen by the caller, so waiting on it cannot wait for the caller's work.
    [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }
    // The same, for plans' tables: planning must not wait for another thread's run either.
    [[nodiscard]] const cl::CommandQueue& upload_queue() const { return upload_queue_; }

private:
    cl::Context context_;
    cl::Device handle_;
    Capabilities capabilities_;
    DeviceIdentity identity_;
    HostImport host_import_;
    cl::CommandQueue queue_;
    cl::CommandQueue upload_queue_;
};

}  // namespace clrs
