#include "ops/tune/contest.hpp"

#include <algorithm>

namespace clrs {
namespace {

bool same_program(const Launch& a, const Launch& b) {
    return a.program.kernel == b.program.kernel && a.program.options == b.program.options &&
           a.program.group_size == b.program.group_size;
}

bool same_launch(const Launch& a, const Launch& b) {
    return same_program(a, b) && a.parameters == b.parameters && a.tables == b.tables &&
           a.groups == b.groups;
}

bool same_kind(const Launch& a, const Launch& b) {
    return a.kind == b.kind;
}

bool all_pairs(const Blueprint& a, const Blueprint& b, bool (*same)(const Launch&, const Launch&)) {
    return std::equal(a.launches.begin(), a.launches.end(), b.launches.begin(), b.launches.end(),
                      same);
}

bool same_result(const Pairing& pairing) {
    return pairing.holder->result_digest() == pairing.challenger.result_digest();
}

}  // namespace

Contest::Contest(const TuningGround& ground, const Launch& launch, std::vector<Entrant*> entrants)
    : ground_(ground), kind_(launch.kind), entrants_(std::move(entrants)) {
    move_to(launch.shape);
}

void Contest::move_to(const LaunchShape& shape) {
    tried_.insert(shape_text(shape));
    untried_.clear();
    for (const LaunchShape& neighbour : neighbouring_shapes(shape)) {
        if (tried_.count(shape_text(neighbour)) == 0) {
            untried_.push_back(neighbour);
        }
    }
}

// None, if the shape would drive any of them to another kernel.
std::vector<Entrant*> Contest::changed_by(const Target& trial) const {
    std::vector<Entrant*> changed;
    for (Entrant* entrant : entrants_) {
        const Plan& plan = entrant->best.plan();
        const Request request = plan.request().with_tier(
            plan.blueprint().first_tuned_launch() != nullptr ? CLRS_TIER_TUNED : CLRS_TIER_PLAIN);
        const Blueprint held = request(ground_.target);
        Blueprint offered;
        try {
            offered = request(trial);
        } catch (const Failure&) {
            return {entrant};  // its trial fails, and says why
        }
        if (!all_pairs(held, offered, same_kind)) {
            return {};
        }
        if (!all_pairs(held, offered, same_launch)) {
            changed.push_back(entrant);
        }
    }
    return changed;
}

bool Contest::try_next_shape() {
    const LaunchShape shape = untried_.front();
    untried_.pop_front();
    tried_.insert(shape_text(shape));

    Trial trial(ground_, kind_, shape);
    const std::vector<Entrant*> changed = changed_by(trial.target());
    if (changed.empty() || !std::all_of(changed.begin(), changed.end(),
                                        [&](Entrant* entrant) { return trial.enter(*entrant); })) {
        return false;
    }
    if (trial.run(entrants_, same_result)) {
        move_to(shape);
    }
    return true;
}

}  // namespace clrs
