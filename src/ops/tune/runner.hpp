#pragma once

#include "ops/launch/plan.hpp"

namespace clrs {

// A plan on the caller's queue and tensors, with scratch of its own. Every call waits for its work.
// NOLINTNEXTLINE(bugprone-exception-escape): CLHPP's moves can throw, and are not noexcept
class Runner {
public:
    Runner(Plan plan, cl::CommandQueue queue, const Bindings& bindings);

    [[nodiscard]] const Plan& plan() const { return plan_; }

    // Of one launch, from one run of launches back to back.
    double seconds();

    // Of what the plan leaves in a poisoned copy of the destination's memory. The caller's own
    // would still hold the last result wherever a faulty kernel wrote nothing.
    [[nodiscard]] uint64_t result_digest() const;

    // The same for plans of different tiers. It holds both results on the host.
    [[nodiscard]] bool agrees_to_rounding(const Runner& other) const;

private:
    [[nodiscard]] double run(const Bindings& bindings, int launches) const;
    [[nodiscard]] std::string result_in(const Operand& operand) const;

    Plan plan_;
    cl::CommandQueue queue_;
    bool out_of_order_;
    cl::Buffer scratch_;
    Bindings bindings_;
    int launches_in_run_ = 0;
};

}  // namespace clrs
