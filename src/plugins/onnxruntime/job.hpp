#pragma once

#include "common/plan_cache.hpp"

#include <optional>
#include <variant>

namespace clresample::ort {

// One run of a node, in the library's terms. The node's inputs are the source, if the job has one,
// and then the coordinates.
struct Job {
    std::variant<clrs_resize, clrs_sample> settings;
    std::optional<Tensor> source;       // none for an affine grid
    std::optional<Tensor> coordinates;  // none for a resize
    Tensor destination;

    [[nodiscard]] Support support(const Runtime& runtime) const {
        if (const auto* resize = std::get_if<clrs_resize>(&settings)) {
            return runtime.supports(*resize, *source, destination);
        }
        const auto& sample = std::get<clrs_sample>(settings);
        return source ? runtime.supports(sample, *source, *coordinates, destination)
                      : runtime.supports_affine_grid(sample, *coordinates, destination);
    }

    [[nodiscard]] Plan plan(plugins::PlanCache& plans) const {
        if (const auto* resize = std::get_if<clrs_resize>(&settings)) {
            return plans.plan(*resize, *source, destination);
        }
        const auto& sample = std::get<clrs_sample>(settings);
        return source ? plans.plan(sample, *source, *coordinates, destination)
                      : plans.plan_affine_grid(sample, *coordinates, destination);
    }
};

}  // namespace clresample::ort
