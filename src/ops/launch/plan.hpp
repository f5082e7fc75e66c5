#pragma once

#include "ops/launch/programs.hpp"
#include "ops/launch/staging.hpp"

#include <memory>

namespace clrs {

// A blueprint with its programs built and its tables on the device.
class Plan {
public:
    Plan(std::shared_ptr<Device> device, KernelCache& cache, Request request, const Target& target);

    void enqueue(cl_command_queue queue, const Bindings& given, cl_uint wait_count,
                 const cl_event* wait_list, cl_event* event) const;

    // Null if the plan needs none.
    [[nodiscard]] cl::Buffer make_scratch() const;

    [[nodiscard]] const Device& device() const { return *device_; }
    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] const Blueprint& blueprint() const { return programs_.blueprint; }
    [[nodiscard]] bool is_stand_in() const { return programs_.stand_in; }
    // Of tables and staging.
    [[nodiscard]] uint64_t held_bytes() const { return table_bytes_ + blueprint().staging_bytes; }

private:
    void launch(size_t index, const Chain& chain, const Bindings& bindings, cl_event* event) const;
    void launch_first(size_t count, Chain& chain, const Bindings& bindings) const;

    std::shared_ptr<Device> device_;
    Request request_;
    Programs programs_;
    std::vector<cl::Buffer> tables_;  // one for each launch
    uint64_t table_bytes_ = 0;
    std::shared_ptr<Staging> staging_;  // null unless images are staged
};

}  // namespace clrs
