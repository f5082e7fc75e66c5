#pragma once

#include "cache/kernel_cache.hpp"
#include "ops/launch/blueprint.hpp"

#include <memory>

namespace clrs {

// A blueprint with its programs built and its tables on the device.
class Plan {
public:
    // Where a kernel cannot run at its group size, the request is worked out again for a smaller.
    Plan(std::shared_ptr<Device> device, KernelCache& cache, Request request, Target target);

    void enqueue(cl_command_queue queue, const Bindings& bindings, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* event) const;

    // Null if the plan needs none.
    [[nodiscard]] cl::Buffer make_scratch() const;

    [[nodiscard]] const Device& device() const { return *device_; }
    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] const Blueprint& blueprint() const { return blueprint_; }

private:
    struct Built {
        std::shared_ptr<const Program> program;
        cl::Buffer tables;
    };

    void build_programs(KernelCache& cache, Target target);
    void upload_tables();
    void launch(size_t index, cl_command_queue queue, const Bindings& bindings, cl_uint wait_count,
                const cl_event* wait_list, cl_event* event) const;

    std::shared_ptr<Device> device_;
    Request request_;
    Blueprint blueprint_;
    std::vector<Built> built_;
};

}  // namespace clrs
