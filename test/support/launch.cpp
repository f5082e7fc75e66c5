#include "support/launch.hpp"

namespace support {
namespace {

std::optional<DeviceBlock> upload(const std::optional<Block>& input) {
    return input ? std::optional(DeviceBlock(*input, CL_MEM_READ_ONLY)) : std::nullopt;
}

clresample::Memory memory_of(const std::optional<DeviceBlock>& block) {
    return block ? block->memory() : clresample::Memory();
}

Outcome judge(const Job& job, const Block& destination, const std::string& other_faults) {
    Outcome result{job.expected.faults_in(destination) + other_faults, destination.values().values,
                   job.plan.kernels(), job.plan.scratch_bytes()};
    if (!result.faults.empty()) {
        result.faults += job.description;
        for (const auto& kernel : result.kernels) {
            result.faults += "\nby " + kernel.name + ' ' + kernel.options;
        }
    }
    return result;
}

template <class Pointer, class Holder>
void bind(Holder& block, Pointer& pointer, size_t& bytes, size_t& offset) {
    pointer = block.bytes.data();
    bytes = block.bytes.size();
    offset = block.origin().offset;
}

}  // namespace

Launch::Launch(const Job& job)
    : job_(job),
      source_(upload(job.source)),
      coordinates_(upload(job.coordinates)),
      batch_indices_(upload(job.batch_indices)),
      destination_(job.destination) {
    if (job.plan.scratch_bytes() > 0) {
        scratch_.emplace(scratch_for(job.plan));
    }
}

clresample::Bindings Launch::bindings() const {
    return clresample::Bindings(memory_of(source_), destination_.memory(), memory_of(coordinates_),
                                memory_of(scratch_))
        .with_batch_indices(memory_of(batch_indices_));
}

Outcome Launch::outcome() const {
    std::string faults;
    if ((source_ && !source_->unchanged()) || (coordinates_ && !coordinates_->unchanged())) {
        faults += "an input changed\n";
    }
    if (scratch_ && !scratch_->read().damage_around().empty()) {
        faults += "a byte outside the scratch changed\n";
    }
    return judge(job_, destination_.read(), faults);
}

Outcome enqueue(const Job& job) {
    const Launch launch(job);
    job.plan.enqueue(queue(), launch.bindings());
    return launch.outcome();
}

Outcome run_on_host(const Job& job) {
    Block destination = job.destination;
    clresample::HostBindings host(nullptr, 0, nullptr, 0);
    bind(destination, host.destination, host.destination_bytes, host.destination_offset);
    if (job.source) {
        bind(*job.source, host.source, host.source_bytes, host.source_offset);
    }
    if (job.coordinates) {
        bind(*job.coordinates, host.coordinates, host.coordinates_bytes, host.coordinates_offset);
    }
    if (job.batch_indices) {
        bind(*job.batch_indices, host.batch_indices, host.batch_indices_bytes,
             host.batch_indices_offset);
    }
    job.plan.run(host);
    return judge(job, destination, "");
}

}  // namespace support
