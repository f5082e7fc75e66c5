#include "kernel.hpp"

namespace clresample::ort {

Kernel::Kernel(std::unique_ptr<Operator> node, Runtime runtime, clrs_compile compile)
    : OrtKernelImpl(), node_(std::move(node)), runtime_(std::move(runtime)), compile_(compile) {
    ort_version_supported = ORT_API_VERSION;
    Compute = [](OrtKernelImpl* self, OrtKernelContext* run) noexcept {
        return guarded([&] { static_cast<Kernel*>(self)->compute(Ort::KernelContext(run)); });
    };
    Release = [](OrtKernelImpl* self) noexcept { delete static_cast<Kernel*>(self); };
}

void Kernel::compute(Ort::KernelContext run) const {
    const Inputs inputs = inputs_of(run);
    Job job = node_->job(inputs);
    job.choose_programs(CLRS_TIER_AUTO, compile_);
    Ort::UnownedValue output = run.GetOutput(0, job.destination.shape, job.destination.rank);
    job.run(runtime_, inputs, output.GetTensorMutableRawData());
}

}  // namespace clresample::ort
