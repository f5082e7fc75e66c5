// A workload with its data on the device, ready to launch.
#pragma once

#include "bench/inputs.hpp"
#include "bench/workbench.hpp"
#include "bench/workload.hpp"

#include <optional>

namespace clresample::bench {

class Trial {
public:
    // The destination starts out poisoned.
    Trial(Workbench& workbench, const Workload& workload);

    [[nodiscard]] const Inputs& inputs() const { return inputs_; }

    // Without scratch.
    [[nodiscard]] Bindings bindings() const;

    // Allocates the scratch that `plan` needs. The action lives no longer than this trial.
    [[nodiscard]] Action launcher(const Plan& plan) const;

    // Throws WrongResult unless the destination holds the workload's result.
    void check() const;

private:
    Workbench& workbench_;
    Workload workload_;
    DeviceTensor source_, destination_;
    std::optional<DeviceTensor> coordinates_;
    Inputs inputs_;
};

}  // namespace clresample::bench
