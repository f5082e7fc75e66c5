#pragma once

#include "operator.hpp"

#include <memory>

namespace clresample::ort {

// Runs one node on the host's tensors, from any number of threads.
class Kernel : public OrtKernelImpl {
public:
    Kernel(std::unique_ptr<Operator> node, Runtime runtime, clrs_compile compile);

private:
    void compute(Ort::KernelContext run) const;

    std::unique_ptr<Operator> node_;
    Runtime runtime_;
    clrs_compile compile_;
};

}  // namespace clresample::ort
