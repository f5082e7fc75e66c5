#include "bench/trial.hpp"

#include "bench/check.hpp"

namespace clresample::bench {
namespace {

std::optional<DeviceTensor> allocate_coordinates(Workbench& workbench, const Workload& workload) {
    if (const auto tensor = coordinates_tensor(workload)) {
        return DeviceTensor(workbench, *tensor);
    }
    return std::nullopt;
}

}  // namespace

Trial::Trial(Workbench& workbench, const Workload& workload)
    : workbench_(workbench),
      workload_(workload),
      source_(workbench, source_tensor(workload), workload.unaligned ? 1 : 0),
      destination_(workbench, destination_tensor(workload), workload.unaligned ? 1 : 0),
      coordinates_(allocate_coordinates(workbench, workload)),
      inputs_(workload) {
    source_.fill(inputs_.source_block());
    // NaN in every float type.
    destination_.fill(Bytes(1 << 20, 0xff));
    if (coordinates_) {
        coordinates_->fill(inputs_.coordinates_block());
    }
}

Bindings Trial::bindings() const {
    return {source_.memory(), destination_.memory(),
            coordinates_ ? coordinates_->memory() : Memory()};
}

Action Trial::launcher(const Plan& plan) const {
    cl::Buffer scratch =
        plan.scratch_bytes() != 0 ? workbench_.buffer(plan.scratch_bytes()) : cl::Buffer();
    Bindings bound = bindings();
    bound.scratch = Memory(scratch);
    return [plan, bound, scratch, &queue = workbench_.queue()] { plan.enqueue(queue, bound); };
}

void Trial::check() const {
    const std::vector<Index> probes = choose_probes(destination_tensor(workload_));
    check_outputs(workload_, inputs_, probes, destination_.read(probes));
}

}  // namespace clresample::bench
