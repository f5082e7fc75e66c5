#include "ops/tune/tune.hpp"

#include "ops/launch/binding_checks.hpp"
#include "ops/tune/tiers.hpp"

#include <algorithm>
#include <chrono>
#include <map>

namespace clrs {
namespace {

// The time budget, and the caller's callback.
class Progress {
public:
    explicit Progress(const clrs_tune_options& options) : options_(options) {}

    [[nodiscard]] bool is_over() const { return stopped_ || budget_used() >= 1; }

    void advance(double share_of_shapes_tried) {
        fraction_ = std::min(1.0, std::max({fraction_, share_of_shapes_tried, budget_used()}));
    }

    void report(const Entrant& entrant) {
        const clrs_tune_progress progress{sizeof progress, entrant.index, fraction_,
                                          entrant.first_seconds, entrant.best_seconds};
        stopped_ = stopped_ || (options_.progress != nullptr &&
                                options_.progress(options_.progress_user, &progress) != 0);
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] double budget_used() const {
        return std::chrono::duration<double>(Clock::now() - start_).count() / options_.seconds;
    }

    clrs_tune_options options_;
    Clock::time_point start_ = Clock::now();
    double fraction_ = 0;
    bool stopped_ = false;
};

// The caller's plans may be older than the stored shapes, so each is planned again.
std::vector<Entrant> enter(const TuningGround& ground, const std::vector<BoundRequest>& requests) {
    std::vector<Entrant> entrants;
    for (const auto& [request, bindings] : requests) {
        Plan plan(ground.device, ground.cache, request, ground.target);
        if (!plan.blueprint().launches.empty()) {
            try {
                check_bindings(*ground.device, plan.blueprint().operands, 0, bindings);
            } catch (const Failure& failure) {
                fail(failure.status(), "bindings[", entrants.size(), "]: ", failure.what());
            }
        }
        entrants.push_back({entrants.size(), bindings, {std::move(plan), ground.queue, bindings}});
    }
    return entrants;
}

std::vector<Contest> contests_of(const TuningGround& ground, std::vector<Entrant>& entrants) {
    std::map<std::string, std::vector<Entrant*>> by_kind;
    std::vector<const Launch*> kinds;
    for (Entrant& entrant : entrants) {
        for (const Launch& launch : entrant.best.plan().blueprint().launches) {
            std::vector<Entrant*>& members = by_kind[launch.kind];
            if (members.empty()) {
                kinds.push_back(&launch);
            }
            if (members.empty() || members.back() != &entrant) {
                members.push_back(&entrant);
            }
        }
    }
    std::vector<Contest> contests;
    contests.reserve(kinds.size());
    for (const Launch* first : kinds) {
        contests.emplace_back(ground, *first, by_kind[first->kind]);
    }
    return contests;
}

size_t shapes_left(const std::vector<Contest>& contests) {
    size_t left = 0;
    for (const Contest& contest : contests) {
        left += contest.shapes_left();
    }
    return left;
}

}  // namespace

void tune(const TuningGround& ground, const std::vector<BoundRequest>& requests,
          const clrs_tune_options& options) {
    require(options.seconds > 0, "options.seconds is ", options.seconds, ", and must be above 0");
    require(!ground.cache.keeps_nothing(),
            "the runtime's cache has neither memory nor a folder to keep tuning results in");
    Progress progress(options);
    std::vector<Entrant> entrants = enter(ground, requests);
    ground.queue.finish();
    for (const TierRace& tiers : tier_races(ground, entrants)) {
        if (!progress.is_over()) {
            run_tier_race(ground, tiers);
            progress.advance(0);
            for (const Entrant* entrant : tiers.entrants) {
                progress.report(*entrant);
            }
        }
    }
    std::vector<Contest> contests = contests_of(ground, entrants);

    // The kinds take turns, so that a short budget goes to the most promising shapes of each.
    double tried = 0;
    for (size_t turn = 0; shapes_left(contests) > 0 && !progress.is_over(); ++turn) {
        Contest& contest = contests[turn % contests.size()];
        if (contest.shapes_left() == 0) {
            continue;
        }
        ++tried;
        if (contest.try_next_shape()) {
            progress.advance(tried / (tried + static_cast<double>(shapes_left(contests))));
            for (const Entrant* entrant : contest.entrants()) {
                progress.report(*entrant);
            }
        }
    }
    progress.advance(1);
    for (const Entrant& entrant : entrants) {
        progress.report(entrant);
    }
}

}  // namespace clrs
