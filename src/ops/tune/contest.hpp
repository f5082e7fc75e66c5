// The search for the best launch shape of one kind. It climbs from neighbour to neighbour.
#pragma once

#include "ops/tune/race.hpp"

#include <deque>
#include <set>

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

class Contest {
public:
    Contest(const TuningGround& ground, const Launch& launch, std::vector<Entrant*> entrants);

    [[nodiscard]] const std::vector<Entrant*>& entrants() const { return entrants_; }
    [[nodiscard]] size_t shapes_left() const { return untried_.size(); }

    // Stores the shape if it wins. Returns false if there was nothing to time.
    bool try_next_shape();

private:
    void move_to(const LaunchShape& shape);
    [[nodiscard]] std::vector<Entrant*> changed_by(const Target& trial) const;
    [[nodiscard]] std::vector<Pairing> pair_up(const std::vector<Entrant*>& changed,
                                               const Target& trial, KernelCache& scrap) const;

    const TuningGround& ground_;
    std::string kind_;
    std::vector<Entrant*> entrants_;
    std::deque<LaunchShape> untried_;
    std::set<std::string> tried_;
};

}  // namespace clrs
