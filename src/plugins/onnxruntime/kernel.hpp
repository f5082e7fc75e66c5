#pragma once

#include "operator.hpp"

#include <memory>

namespace clresample::ort {

// Runs one node on the host's tensors, from any number of threads. The host releases it, before the
// provider that lends it `plans` and `logger`.
class Kernel : public OrtKernelImpl {
public:
    Kernel(std::unique_ptr<Operator> node, plugins::PlanCache& plans, const OrtLogger* logger);

private:
    void compute(Ort::KernelContext run) const;
    [[nodiscard]] Plan plan(const Job& job) const;

    std::unique_ptr<Operator> node_;
    plugins::PlanCache& plans_;
    const OrtLogger* logger_;
};

}  // namespace clresample::ort
