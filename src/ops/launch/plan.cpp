#include "ops/launch/plan.hpp"

#include "ops/launch/addressing.hpp"
#include "ops/launch/binding_checks.hpp"

#include <cstring>

namespace clrs {
namespace {

Step origin_of(const clrs_memory& memory, uint64_t offset, MemoryArgument argument) {
    if (argument == MemoryArgument::buffer) {
        return to_step(static_cast<int64_t>(memory.offset + offset));
    }
    return {static_cast<int>(memory.origin_x), static_cast<int>(memory.origin_y)};
}

}  // namespace

Plan::Plan(std::shared_ptr<Device> device, KernelCache& cache, Request request, Target target)
    : device_(std::move(device)), request_(std::move(request)) {
    build_programs(cache, std::move(target));
    upload_tables();
}

void Plan::build_programs(KernelCache& cache, Target target) {
    while (true) {
        blueprint_ = request_(target);
        built_.clear();
        try {
            for (const Launch& launch : blueprint_.launches) {
                built_.push_back({cache.program(launch.program), {}});
            }
            // The text would be most of a plan's memory.
            for (Launch& launch : blueprint_.launches) {
                std::string().swap(launch.program.source);
            }
            return;
        } catch (const ResourcesExceeded&) {
            target.group_limit = blueprint_.launches[built_.size()].program.group_size / 2;
            if (target.group_limit == 0) {
                throw;
            }
        }
    }
}

void Plan::upload_tables() {
    for (size_t i = 0; i < built_.size(); ++i) {
        std::vector<int32_t> tables = blueprint_.launches[i].tables.join();
        if (tables.empty()) {
            continue;
        }
        const size_t bytes = tables.size() * sizeof(int32_t);
        if (device_->capabilities().is_cpu) {
            built_[i].tables = cl::Buffer(
                device_->context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, tables.data());
            continue;
        }
        // A GPU's driver would put that copy off until the first launch. Migrating the buffer
        // instead crashes NVIDIA's while other threads use the queue.
        built_[i].tables = cl::Buffer(device_->context(), CL_MEM_READ_ONLY, bytes);
        device_->queue().enqueueWriteBuffer(built_[i].tables, CL_TRUE, 0, bytes, tables.data());
    }
}

cl::Buffer Plan::make_scratch() const {
    const uint64_t bytes = blueprint_.scratch_bytes;
    const Capabilities& device = device_->capabilities();
    if (bytes > std::min<uint64_t>(device.max_allocation_bytes, SIZE_MAX)) {
        fail(CLRS_OVER_LIMIT, "scratch takes ", bytes, " bytes; the most at once on ", device.name,
             " is ", device.max_allocation_bytes);
    }
    return bytes > 0 ? cl::Buffer(device_->context(), CL_MEM_READ_WRITE, static_cast<size_t>(bytes))
                     : cl::Buffer();
}

void Plan::launch(size_t index, cl_command_queue queue, const Bindings& bindings,
                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) const {
    const Launch& launch = blueprint_.launches[index];
    std::array<unsigned char, max_parameter_bytes> parameters;
    std::memcpy(parameters.data(), launch.parameters.data(), launch.parameters.size());
    std::array<cl_mem, max_arguments> memory{};
    for (size_t i = 0; i < launch.arguments.size(); ++i) {
        const auto& [place, origin_field] = launch.arguments[i];
        memory.at(i) = place ? bindings[place->slot].object : built_[index].tables();
        if (place) {
            const Step origin =
                origin_of(bindings[place->slot], place->offset, launch.program.memory_arguments[i]);
            std::memcpy(&parameters[origin_field], &origin, sizeof origin);
        }
    }
    built_[index].program->launch(queue, memory.data(), parameters.data(), launch.groups,
                                  wait_count, wait_list, event);
}

void Plan::enqueue(cl_command_queue queue, const Bindings& bindings, cl_uint wait_count,
                   const cl_event* wait_list, cl_event* event) const {
    check_queue(*device_, queue);
    require((wait_count == 0) == (wait_list == nullptr), "wait_count is ", wait_count,
            ", but wait_list is ", wait_list == nullptr ? "NULL" : "not NULL");
    if (built_.empty()) {
        if (event != nullptr) {
            check_call(clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event),
                       "clEnqueueMarkerWithWaitList");
        }
        return;
    }
    check_bindings(*device_, blueprint_.operands, blueprint_.scratch_bytes, bindings);

    // Events chain the launches, because the queue may be out of order.
    cl::Event previous;
    for (size_t i = 0; i + 1 < built_.size(); ++i) {
        cl::Event done;
        launch(i, queue, bindings, wait_count, wait_list, &done());
        previous = std::move(done);
        wait_count = 1;
        wait_list = &previous();
    }
    launch(built_.size() - 1, queue, bindings, wait_count, wait_list, event);
}

}  // namespace clrs
