#include "ops/tune/trial.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr uint64_t scrap_cache_bytes = uint64_t{64} << 20;

}  // namespace

Trial::Trial(const TuningGround& ground, std::string kind, const LaunchShape& shape)
    : ground_(ground),
      kind_(std::move(kind)),
      shape_(shape_text(shape)),
      target_(ground.target),
      scrap_(ground.device, {"", scrap_cache_bytes, 0, {}}) {
    target_.tuned_shape = [this](const std::string& asked) {
        return asked == kind_ ? shape_ : ground_.target.tuned_shape(asked);
    };
}

bool Trial::enter(Entrant& entrant) {
    try {
        const Request& request = entrant.best.plan().request();
        const Blueprint offered = request(target_);
        const bool compiled = std::all_of(
            offered.launches.begin(), offered.launches.end(), [&](const Launch& launch) {
                return ground_.cache.compiled_program(launch.program) != nullptr;
            });
        Plan plan(ground_.device, compiled ? ground_.cache : scrap_, request, target_);
        if ((plan.blueprint().first_tuned_launch() == nullptr) !=
            (offered.first_tuned_launch() == nullptr)) {
            fail(CLRS_UNSUPPORTED, "the driver refuses it");
        }
        pairings_.push_back({&entrant.best, {std::move(plan), ground_.queue, entrant.bindings}});
        entrants_.push_back(&entrant);
        return true;
    } catch (const Failure& failure) {
        ground_.cache.log().warn(kind_, " cannot run with ", shape_, ": ", failure.what());
        return false;
    }
}

bool Trial::run(const std::vector<Entrant*>& affected, bool (*agree)(const Pairing&)) {
    for (Entrant* entrant : affected) {
        if (entrant->first_seconds == 0) {
            entrant->first_seconds = std::min(entrant->best.seconds(), entrant->best.seconds());
            entrant->best_seconds = entrant->first_seconds;
        }
    }
    const std::optional<std::vector<double>> ratios = race(pairings_);
    if (!ratios) {
        return false;
    }
    const Log& log = ground_.cache.log();
    if (!std::all_of(pairings_.begin(), pairings_.end(), agree)) {
        log.warn(kind_, " gives another result with ", shape_, ", which is left out");
        return false;
    }
    if (scrap_.info().compiled > 0) {
        ground_.cache.import_bundle(scrap_.export_bundle());
    }
    ground_.cache.store_tuning(kind_, shape_);
    log.info("tuned ", kind_, " to ", shape_);
    for (size_t i = 0; i < entrants_.size(); ++i) {
        entrants_[i]->best = std::move(pairings_[i].challenger);
        entrants_[i]->best_seconds *= (*ratios)[i];
    }
    return true;
}

}  // namespace clrs
