#include "kernel.hpp"

namespace clresample::ort {

Kernel::Kernel(std::unique_ptr<Operator> node, plugins::PlanCache& plans, const OrtLogger* logger)
    : OrtKernelImpl(), node_(std::move(node)), plans_(plans), logger_(logger) {
    ort_version_supported = ORT_API_VERSION;
    Compute = [](OrtKernelImpl* self, OrtKernelContext* run) noexcept {
        return guarded([&] { static_cast<Kernel*>(self)->compute(Ort::KernelContext(run)); });
    };
    Release = [](OrtKernelImpl* self) noexcept { delete static_cast<Kernel*>(self); };
}

void Kernel::compute(Ort::KernelContext run) const {
    const Inputs inputs = inputs_of(run);
    const Job job = node_->job(inputs);
    // Planning comes first, so that a refusal allocates no output.
    const Plan planned = plan(job);
    Ort::UnownedValue output = run.GetOutput(0, job.destination.shape, job.destination.rank);

    HostBindings bindings(nullptr, 0, output.GetTensorMutableRawData(),
                          job.destination.extent().bytes);
    if (job.source) {
        bindings.source = inputs[0].data;
        bindings.source_bytes = job.source->extent().bytes;
    }
    if (job.coordinates) {
        bindings.coordinates = inputs[job.source ? 1 : 0].data;
        bindings.coordinates_bytes = job.coordinates->extent().bytes;
    }
    planned.run(bindings);
}

Plan Kernel::plan(const Job& job) const {
    const uint64_t made_before = plans_.plans_made();
    Plan planned = job.plan(plans_);
    if (const uint64_t made = plans_.plans_made(); made != made_before) {
        const std::string message = "plans made: " + std::to_string(made) +
                                    ", held: " + std::to_string(plans_.plans_held());
        log(logger_, ORT_LOGGING_LEVEL_INFO, message.c_str());
    }
    return planned;
}

}  // namespace clresample::ort
