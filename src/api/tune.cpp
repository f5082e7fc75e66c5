#include "ops/tune/tune.hpp"

#include "api/boundary.hpp"
#include "api/plan.hpp"
#include "api/requests.hpp"
#include "ops/launch/binding_checks.hpp"

using namespace clrs;

namespace {

clrs_tune_options default_tune_options() {
    clrs_tune_options options{};
    options.seconds = 10;
    return options;
}

std::vector<BoundRequest> read_plans(const Device& device, size_t count,
                                     const clrs_plan* const* plans,
                                     const clrs_bindings* const* bindings) {
    require(count == 0 || plans != nullptr, "plans is NULL");
    require(count == 0 || bindings != nullptr, "bindings is NULL");
    std::vector<BoundRequest> requests;
    for (size_t i = 0; i < count; ++i) {
        require(plans[i] != nullptr, "plans[", i, "] is NULL");
        require(bindings[i] != nullptr, "bindings[", i, "] is NULL");
        const Plan& plan = plans[i]->plan;
        require(plan.device().context()() == device.context()() &&
                    plan.device().handle()() == device.handle()(),
                "plans[", i, "] belongs to another context or device than the runtime");
        requests.push_back({plan.request().compiling_all(), read_bindings(bindings[i])});
        requests.back().bindings.count.reset();
    }
    return requests;
}

}  // namespace

void clrs_tune_options_init(clrs_tune_options* options, size_t struct_size) {
    fill_struct(options, struct_size, default_tune_options());
}

clrs_status clrs_tune(clrs_runtime* runtime, cl_command_queue queue, size_t count,
                      const clrs_plan* const* plans, const clrs_bindings* const* bindings,
                      const clrs_tune_options* options, clrs_error* error) {
    return guarded(error, [&] {
        clrs_runtime& owner = usable(runtime, "runtime");
        check_queue(*owner.device, queue);
        Target target = target_of(owner);
        // It would be stored with every winner, and outlive the variable that set it.
        target.forced_shape.clear();
        tune({owner.device, *owner.cache, target, cl::CommandQueue(queue, true)},
             read_plans(*owner.device, count, plans, bindings),
             options != nullptr ? read_struct(options, "options") : default_tune_options());
        owner.plans.clear();
    });
}
