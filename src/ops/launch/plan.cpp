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
    return to_step(
        static_cast<int64_t>(memory.origin_x + (uint64_t{memory.origin_y} << 32) + offset));
}

cl::Buffer upload(const Device& device, TableWords& tables) {
    const size_t whole = tables.size() * sizeof(int32_t);
    cl::Buffer buffer;
    cl::CommandQueue queue = device.upload_queue();
    tables.drain([&](size_t position, std::vector<int32_t> words) {
        const size_t bytes = words.size() * sizeof(int32_t);
        if (device.capabilities().unified_memory && bytes == whole) {
            buffer = {device.context(), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes,
                      words.data()};
            return;
        }
        // A discrete GPU's driver would put that copy off until the first launch. Migrating the
        // buffer instead crashes NVIDIA's while other threads use the queue.
        if (position == 0) {
            buffer = {device.context(), CL_MEM_READ_ONLY, whole};
        }
        // A device with unified memory keeps no queue for this, as only long tables need one.
        if (queue() == nullptr) {
            queue = {device.context(), device.handle()};
        }
        cl::Event written;
        queue.enqueueWriteBuffer(buffer, CL_TRUE, position * sizeof(int32_t), bytes, words.data(),
                                 nullptr, &written);
        // A blocking write promises only that it has read `words`, not that other queues see them.
        written.wait();
    });
    return buffer;
}

}  // namespace

Plan::Plan(std::shared_ptr<Device> device, KernelCache& cache, Request request,
           const Target& target)
    : device_(std::move(device)),
      request_(std::move(request)),
      programs_(get_programs(cache, request_, target)) {
    for (Launch& launch : programs_.blueprint.launches) {
        // The text would be most of a plan's memory.
        std::string().swap(launch.program.source);
        table_bytes_ += launch.tables.size() * sizeof(int32_t);
        tables_.push_back(upload(*device_, launch.tables));
    }
    if (blueprint().staging_bytes > 0) {
        staging_ = std::make_shared<Staging>(*device_, blueprint());
    }
}

cl::Buffer Plan::make_scratch() const {
    const uint64_t bytes = blueprint().scratch_bytes;
    const Capabilities& device = device_->capabilities();
    if (bytes > std::min<uint64_t>(device.max_allocation_bytes, SIZE_MAX)) {
        fail(CLRS_OVER_LIMIT, "scratch takes ", bytes, " bytes; the most at once on ", device.name,
             " is ", device.max_allocation_bytes);
    }
    return bytes > 0 ? cl::Buffer(device_->context(), CL_MEM_READ_WRITE, static_cast<size_t>(bytes))
                     : cl::Buffer();
}

void Plan::launch(size_t index, const Chain& chain, const Bindings& bindings,
                  cl_event* event) const {
    const Launch& launch = blueprint().launches[index];
    std::array<unsigned char, max_parameter_bytes> parameters;
    std::memcpy(parameters.data(), launch.parameters.data(), launch.parameters.size());
    Groups groups = launch.groups;
    if (bindings.count) {
        launch.shorten(*bindings.count, parameters.data(), groups);
    }
    std::array<cl_mem, max_arguments> memory{};
    for (size_t i = 0; i < launch.arguments.size(); ++i) {
        const auto& [place, origin_field] = launch.arguments[i];
        memory.at(i) = place ? bindings[place->slot].object : tables_[index]();
        if (place) {
            const Step origin =
                origin_of(bindings[place->slot], place->offset, launch.program.memory_arguments[i]);
            std::memcpy(&parameters[origin_field], &origin, sizeof origin);
        }
    }
    programs_.built[index]->launch(chain.queue, memory.data(), parameters.data(), groups,
                                   chain.wait_count, chain.wait_list, event);
}

void Plan::launch_first(size_t count, Chain& chain, const Bindings& bindings) const {
    for (size_t i = 0; i < count; ++i) {
        cl::Event done;
        launch(i, chain, bindings, &done());
        chain.continue_from(std::move(done));
    }
}

void Plan::enqueue(cl_command_queue queue, const Bindings& given, cl_uint wait_count,
                   const cl_event* wait_list, cl_event* event) const {
    check_queue(*device_, queue);
    require((wait_count == 0) == (wait_list == nullptr), "wait_count is ", wait_count,
            ", but wait_list is ", wait_list == nullptr ? "NULL" : "not NULL");
    // Without a count, enqueueing allocates nothing.
    const Operands counted = given.count ? blueprint().operands_for(given.count) : Operands{};
    if (tables_.empty() || given.count == 0) {
        if (event != nullptr) {
            check_call(clEnqueueMarkerWithWaitList(queue, wait_count, wait_list, event),
                       "clEnqueueMarkerWithWaitList");
        }
        return;
    }
    const Bindings bindings = check_bindings(*device_, given.count ? counted : blueprint().operands,
                                             blueprint().scratch_bytes, given);

    cl::Event previous;
    Chain chain{queue, wait_count, wait_list, &previous};
    if (!staging_) {
        launch_first(tables_.size() - 1, chain, bindings);
        launch(tables_.size() - 1, chain, bindings, event);
        return;
    }
    Staging::Use use(*staging_, chain, bindings);
    launch_first(tables_.size(), chain, use.copy_in());
    use.copy_out();
    if (event != nullptr) {
        check_call(clRetainEvent((*chain.last)()), "clRetainEvent");
        *event = (*chain.last)();
    }
}

}  // namespace clrs
