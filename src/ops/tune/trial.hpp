// One launch shape for one kind, against the best so far.
#pragma once

#include "ops/tune/race.hpp"

namespace clrs {

// What tuning works with. `target` reads its tuned shapes from `cache`.
struct TuningGround {
    std::shared_ptr<Device> device;
    KernelCache& cache;
    Target target;
    cl::CommandQueue queue;
};

// An operation of the caller's, with the best shapes so far.
struct Entrant {
    size_t index;
    Bindings bindings;
    Runner best;
    double first_seconds = 0;  // 0 until it is measured
    double best_seconds = 0;
};

class Trial {
public:
    Trial(const TuningGround& ground, std::string kind, const LaunchShape& shape);

    // The ground's, with this shape.
    [[nodiscard]] const Target& target() const { return target_; }

    // Plans the operation with this shape. False, after a warning, if the device cannot run that.
    bool enter(Entrant& entrant);

    // If those that entered are faster and their results `agree`, the shape is stored and they keep
    // their new plans. All that are `affected` get a first time.
    bool run(const std::vector<Entrant*>& affected, bool (*agree)(const Pairing&));

private:
    const TuningGround& ground_;
    std::string kind_;
    std::string shape_;
    Target target_;
    // A loser's programs must not end up in the caller's cache and bundles.
    KernelCache scrap_;
    std::vector<Entrant*> entrants_;
    std::vector<Pairing> pairings_;
};

}  // namespace clrs
