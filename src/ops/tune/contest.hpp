// The search for the best launch shape of one kind. It climbs from neighbour to neighbour.
#pragma once

#include "ops/tune/trial.hpp"

#include <deque>
#include <set>

namespace clrs {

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

    const TuningGround& ground_;
    std::string kind_;
    std::vector<Entrant*> entrants_;
    std::deque<LaunchShape> untried_;
    std::set<std::string> tried_;
};

}  // namespace clrs
