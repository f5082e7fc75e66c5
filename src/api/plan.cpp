#include "api/plan.hpp"

#include "api/boundary.hpp"
#include "api/requests.hpp"
#include "platform/system.hpp"

namespace clrs {

Target target_of(const clrs_runtime& runtime) {
    Target target(runtime.device->capabilities(), runtime.overrides);
    target.tuned_shape = [&runtime](const std::string& kind) {
        return runtime.cache->tuning(kind).value_or("");
    };
    return target;
}

namespace {

template <class Read, class... Arguments>
clrs_status supports(const clrs_runtime* runtime, clrs_error* error, Read read,
                     Arguments... arguments) {
    return guarded(error, [&] { read(arguments...)(target_of(usable(runtime, "runtime"))); });
}

template <class Read, class... Arguments>
clrs_status make_plan(clrs_runtime* runtime, clrs_plan** plan, clrs_error* error, Read read,
                      Arguments... arguments) {
    return guarded(error, [&] {
        const clrs_runtime& owner = usable(runtime, "runtime");
        clrs_plan*& result = not_null(plan, "plan");
        result = new clrs_plan{{owner.device, *owner.cache, read(arguments...), target_of(owner)}};
    });
}

const ProgramSpec* program_at(const clrs_plan* plan, size_t index) {
    return index < clrs_plan_kernel_count(plan) ? &plan->plan.blueprint().launches[index].program
                                                : nullptr;
}

}  // namespace
}  // namespace clrs

using namespace clrs;

clrs_status clrs_resize_supports(const clrs_runtime* runtime, const clrs_resize* resize,
                                 const clrs_tensor* source, const clrs_tensor* destination,
                                 clrs_error* error) {
    return supports(runtime, error, read_resize, resize, source, destination);
}

clrs_status clrs_resize_plan(clrs_runtime* runtime, const clrs_resize* resize,
                             const clrs_tensor* source, const clrs_tensor* destination,
                             clrs_plan** plan, clrs_error* error) {
    return make_plan(runtime, plan, error, read_resize, resize, source, destination);
}

clrs_status clrs_sample_supports(const clrs_runtime* runtime, const clrs_sample* sample,
                                 const clrs_tensor* source, const clrs_tensor* coordinates,
                                 const clrs_tensor* destination, clrs_error* error) {
    return supports(runtime, error, read_sample, sample, source, coordinates, destination);
}

clrs_status clrs_sample_plan(clrs_runtime* runtime, const clrs_sample* sample,
                             const clrs_tensor* source, const clrs_tensor* coordinates,
                             const clrs_tensor* destination, clrs_plan** plan, clrs_error* error) {
    return make_plan(runtime, plan, error, read_sample, sample, source, coordinates, destination);
}

clrs_status clrs_affine_grid_supports(const clrs_runtime* runtime, const clrs_sample* sample,
                                      const clrs_tensor* matrices, const clrs_tensor* grid,
                                      clrs_error* error) {
    return supports(runtime, error, read_affine_grid, sample, matrices, grid);
}

clrs_status clrs_affine_grid_plan(clrs_runtime* runtime, const clrs_sample* sample,
                                  const clrs_tensor* matrices, const clrs_tensor* grid,
                                  clrs_plan** plan, clrs_error* error) {
    return make_plan(runtime, plan, error, read_affine_grid, sample, matrices, grid);
}

void clrs_plan_release(clrs_plan* plan) {
    if (!is_forked()) {
        delete plan;
    }
}

uint64_t clrs_plan_scratch_bytes(const clrs_plan* plan) {
    return plan != nullptr ? plan->plan.blueprint().scratch_bytes : 0;
}

size_t clrs_plan_kernel_count(const clrs_plan* plan) {
    return plan != nullptr ? plan->plan.blueprint().launches.size() : 0;
}

const char* clrs_plan_kernel_name(const clrs_plan* plan, size_t index) {
    const ProgramSpec* program = program_at(plan, index);
    return program != nullptr ? program->kernel.c_str() : nullptr;
}

const char* clrs_plan_kernel_options(const clrs_plan* plan, size_t index) {
    const ProgramSpec* program = program_at(plan, index);
    return program != nullptr ? program->options.c_str() : nullptr;
}

clrs_tier clrs_plan_kernel_tier(const clrs_plan* plan, size_t index) {
    const ProgramSpec* program = program_at(plan, index);
    if (program == nullptr) {
        return CLRS_TIER_AUTO;
    }
    return program->is_plain ? CLRS_TIER_PLAIN : CLRS_TIER_TUNED;
}

void clrs_bindings_init(clrs_bindings* bindings, size_t struct_size) {
    fill_struct(bindings, struct_size, {});
}

clrs_status clrs_enqueue(const clrs_plan* plan, cl_command_queue queue,
                         const clrs_bindings* bindings, cl_uint wait_count,
                         const cl_event* wait_list, cl_event* event, clrs_error* error) {
    return guarded(error, [&] {
        usable(plan, "plan")
            .plan.enqueue(queue, read_bindings(bindings), wait_count, wait_list, event);
    });
}

void clrs_host_bindings_init(clrs_host_bindings* bindings, size_t struct_size) {
    fill_struct(bindings, struct_size, {});
}

clrs_status clrs_run(const clrs_plan* plan, const clrs_host_bindings* bindings, clrs_error* error) {
    return guarded(error, [&] {
        run_on_host_memory(usable(plan, "plan").plan, read_host_bindings(bindings));
    });
}
