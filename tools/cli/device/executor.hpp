#pragma once

#include "options.hpp"
#include "report.hpp"

namespace clresample::cli {

// A tensor that is yet to be made. `shape` is in the library's order.
struct Target {
    clrs_type type;
    Shape shape;
    Layout layout;
};

// Runs operations on host tensors, in the storage that was asked for.
class Executor {
public:
    explicit Executor(const GlobalOptions& options);

    HostTensor resize(const Resize& operation, const HostTensor& source, const Target& target);
    HostTensor sample(const Sample& operation, const HostTensor& source, const Array& coordinates,
                      const Target& target);

    // Refuses a tensor that the device cannot hold.
    void check_fits(const Target& target) const;

    // Covers every operation so far, without those that only repeat a kernel.
    [[nodiscard]] OperationReport report(FileReport output) const;

private:
    [[nodiscard]] Tensor on_device(const Target& target) const;
    [[nodiscard]] Tensor on_device(const HostTensor& source) const;
    HostTensor run(const Plan& plan, const HostTensor& source, const Bytes& coordinates,
                   const Target& target);

    Runtime runtime_;
    bench::ProgramChoice programs_;
    bool images_;
    std::vector<Plan::Kernel> kernels_;
};

}  // namespace clresample::cli
