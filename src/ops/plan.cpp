#include "ops/plan.hpp"

#include "ops/binding_checks.hpp"
#include "ops/launch_builder.hpp"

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
        stages_.clear();
        try {
            for (const Launch& launch : blueprint_.launches) {
                stages_.push_back({cache.program(launch.program), {}});
            }
            // The text would be most of a plan's memory.
            for (Launch& launch : blueprint_.launches) {
                std::string().swap(launch.program.source);
            }
            return;
        } catch (const ResourcesExceeded&) {
            target.group_limit = blueprint_.launches[stages_.size()].program.group_size / 2;
            if (target.group_limit == 0) {
                throw;
            }
        }
    }
}

void Plan::upload_tables() {
    for (size_t i = 0; i < stages_.size(); ++i) {
        std::vector<int32_t> tables = std::move(blueprint_.launches[i].tables);
        if (tables.empty()) {
            continue;
        }
        const size_t bytes = tables.size() * sizeof(int32_t);
        if (device_->capabilities().is_cpu) {
            stages_[i].tables = cl::Buffer(
                device_->context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, tables.data());
            continue;
        }
        // A GPU's driver would put that copy off until the first launch. Migrating the buffer
        // instead crashes NVIDIA's while other threads use the queue.
        stages_[i].tables = cl::Buffer(device_->context(), CL_MEM_READ_ONLY, bytes);
        device_->queue().enqueueWriteBuffer(stages_[i].tables, CL_TRUE, 0, bytes, tables.data());
    }
}

void Plan::launch(size_t index, cl_command_queue queue, const Bindings& bindings,
                  cl_uint wait_count, const cl_event* wait_list, cl_event* event) const {
    const Launch& launch = blueprint_.launches[index];
    std::array<cl_mem, 3> memory{};
    std::array<Step, 3> origins{};
    for (size_t i = 0; i < memory.size(); ++i) {
        const Operand operand = launch.operands[i];
        if (operand.slot == Slot::tables) {
            memory[i] = stages_[index].tables();
        } else if (operand.slot != Slot::none) {
            const clrs_memory& bound = bindings[static_cast<size_t>(operand.slot)];
            memory[i] = bound.object;
            origins[i] = origin_of(bound, operand.offset, launch.program.memory_arguments[i]);
        }
    }
    std::array<unsigned char, max_parameter_bytes> parameters;
    std::memcpy(parameters.data(), launch.parameters.data(), launch.parameters.size());
    std::memcpy(parameters.data(), origins.data(), sizeof origins);
    stages_[index].program->launch(queue, memory.data(), parameters.data(), launch.groups,
                                   wait_count, wait_list, event);
}

void Plan::enqueue(cl_command_queue queue, const Bindings& bindings, cl_uint wait_count,
                   const cl_event* wait_list, cl_event* event) const {
    check_queue(*device_, queue);
    require((wait_count == 0) == (wait_list == nullptr), "wait_count is ", wait_count,
            ", but wait_list is ", wait_list == nullptr ? "NULL" : "not NULL");
    if (stages_.empty()) {
        if (event != nullptr) {
            check_call(clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event),
                       "clEnqueueMarkerWithWaitList");
        }
        return;
    }
    check_bindings(*device_, blueprint_, bindings);

    // Events chain the launches, because the queue may be out of order.
    cl::Event previous;
    for (size_t i = 0; i + 1 < stages_.size(); ++i) {
        cl::Event done;
        launch(i, queue, bindings, wait_count, wait_list, &done());
        previous = std::move(done);
        wait_count = 1;
        wait_list = &previous();
    }
    launch(stages_.size() - 1, queue, bindings, wait_count, wait_list, event);
}

}  // namespace clrs
