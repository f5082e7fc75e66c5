#include "ops/tune/contest.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr uint64_t scrap_cache_bytes = uint64_t{64} << 20;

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

Target with_shape(const Target& target, const std::string& kind, const std::string& shape) {
    Target trial = target;
    trial.tuned_shape = [&target, kind, shape](const std::string& asked) {
        return asked == kind ? shape : target.tuned_shape(asked);
    };
    return trial;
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
        const Request& request = entrant->best.plan().request();
        const Blueprint held = request(ground_.target);
        const Blueprint offered = request(trial);
        if (!all_pairs(held, offered, same_kind)) {
            return {};
        }
        if (!all_pairs(held, offered, same_launch)) {
            changed.push_back(entrant);
        }
    }
    return changed;
}

std::vector<Pairing> Contest::pair_up(const std::vector<Entrant*>& changed, const Target& trial,
                                      KernelCache& scrap) const {
    std::vector<Pairing> pairings;
    for (Entrant* entrant : changed) {
        const Plan& held = entrant->best.plan();
        const bool compiled = all_pairs(held.blueprint(), held.request()(trial), same_program);
        Plan plan(ground_.device, compiled ? ground_.cache : scrap, held.request(), trial);
        pairings.push_back({&entrant->best, {std::move(plan), ground_.queue, entrant->bindings}});
    }
    return pairings;
}

bool Contest::try_next_shape() {
    const LaunchShape shape = untried_.front();
    const std::string text = shape_text(shape);
    untried_.pop_front();
    tried_.insert(text);

    const Log& log = ground_.cache.log();
    const Target trial = with_shape(ground_.target, kind_, text);
    // A loser's programs must not end up in the caller's cache and bundles.
    KernelCache scrap(ground_.device, {"", scrap_cache_bytes, 0, {}});
    std::vector<Entrant*> changed;
    std::vector<Pairing> pairings;
    try {
        changed = changed_by(trial);
        pairings = pair_up(changed, trial, scrap);
    } catch (const Failure& failure) {
        log.warn(kind_, " cannot run with ", text, ": ", failure.what());
    }
    if (pairings.empty()) {
        return false;
    }

    for (Entrant* entrant : entrants_) {
        if (entrant->first_seconds == 0) {
            entrant->first_seconds = std::min(entrant->best.seconds(), entrant->best.seconds());
            entrant->best_seconds = entrant->first_seconds;
        }
    }
    const std::optional<std::vector<double>> ratios = race(pairings);
    if (!ratios) {
        return true;
    }
    if (!std::all_of(pairings.begin(), pairings.end(), same_result)) {
        log.warn(kind_, " gives another result with ", text, ", which is left out");
        return true;
    }

    if (scrap.info().compiled > 0) {
        ground_.cache.import_bundle(scrap.export_bundle());
    }
    ground_.cache.store_tuning(kind_, text);
    log.info("tuned ", kind_, " to ", text);
    for (size_t i = 0; i < changed.size(); ++i) {
        changed[i]->best = std::move(pairings[i].challenger);
        changed[i]->best_seconds *= (*ratios)[i];
    }
    move_to(shape);
    return true;
}

}  // namespace clrs
