// The calls for shapes that change: preparing a kind, and running without a plan of one's own.
#include "api/boundary.hpp"
#include "api/plan.hpp"
#include "api/requests.hpp"
#include "ops/resize_request.hpp"

namespace clrs {
namespace {

template <class Read, class... Descriptions>
std::shared_ptr<const Plan> held_plan(clrs_runtime* runtime, Read read,
                                      Descriptions... descriptions) {
    clrs_runtime& owner = usable(runtime, "runtime");
    PlanKey key(descriptions...);
    const uint64_t tuned_programs = owner.cache->tuned_programs_added();
    std::shared_ptr<const Plan> plan = owner.plans.find(key, tuned_programs);
    if (!plan) {
        plan = std::make_shared<Plan>(owner.device, *owner.cache, read(descriptions...),
                                      target_of(owner));
        owner.plans.put(std::move(key), plan, tuned_programs);
    }
    return plan;
}

void enqueue(const Plan& plan, cl_command_queue queue, const clrs_bindings* given,
             cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
    Bindings bindings = read_bindings(given);
    // OpenCL keeps it until the kernels are done.
    const cl::Buffer scratch = plan.make_scratch();
    bindings[Slot::scratch] = {scratch(), 0, 0, 0};
    plan.enqueue(queue, bindings, wait_count, wait_list, event);
}

void prepare(const clrs_runtime* runtime, const Request& request) {
    const clrs_runtime& owner = usable(runtime, "runtime");
    require(!owner.cache->keeps_nothing(),
            "the runtime's cache has neither memory nor a folder to keep programs in");
    get_programs(*owner.cache, request.with_tier(CLRS_TIER_PLAIN).compiling_all(),
                 target_of(owner));
}

}  // namespace
}  // namespace clrs

using namespace clrs;

clrs_status clrs_resize_prepare(clrs_runtime* runtime, const clrs_resize* resize,
                                const clrs_tensor* source, const clrs_tensor* destination,
                                clrs_error* error) {
    return guarded(error, [&] {
        prepare(runtime, read_resize(resize, source, destination));
        for (const Request& other :
             requests_of_other_sizes(read_struct(resize, "resize"), read_tensor(source, "source"),
                                     read_tensor(destination, "destination"))) {
            prepare(runtime, other);
        }
    });
}

clrs_status clrs_sample_prepare(clrs_runtime* runtime, const clrs_sample* sample,
                                const clrs_tensor* source, const clrs_tensor* coordinates,
                                const clrs_tensor* destination, clrs_error* error) {
    return guarded(
        error, [&] { prepare(runtime, read_sample(sample, source, coordinates, destination)); });
}

clrs_status clrs_affine_grid_prepare(clrs_runtime* runtime, const clrs_sample* sample,
                                     const clrs_tensor* matrices, const clrs_tensor* grid,
                                     clrs_error* error) {
    return guarded(error, [&] { prepare(runtime, read_affine_grid(sample, matrices, grid)); });
}

clrs_status clrs_resize_enqueue(clrs_runtime* runtime, const clrs_resize* resize,
                                const clrs_tensor* source, const clrs_tensor* destination,
                                cl_command_queue queue, const clrs_bindings* bindings,
                                cl_uint wait_count, const cl_event* wait_list, cl_event* event,
                                clrs_error* error) {
    return guarded(error, [&] {
        enqueue(*held_plan(runtime, read_resize, resize, source, destination), queue, bindings,
                wait_count, wait_list, event);
    });
}

clrs_status clrs_sample_enqueue(clrs_runtime* runtime, const clrs_sample* sample,
                                const clrs_tensor* source, const clrs_tensor* coordinates,
                                const clrs_tensor* destination, cl_command_queue queue,
                                const clrs_bindings* bindings, cl_uint wait_count,
                                const cl_event* wait_list, cl_event* event, clrs_error* error) {
    return guarded(error, [&] {
        enqueue(*held_plan(runtime, read_sample, sample, source, coordinates, destination), queue,
                bindings, wait_count, wait_list, event);
    });
}

clrs_status clrs_affine_grid_enqueue(clrs_runtime* runtime, const clrs_sample* sample,
                                     const clrs_tensor* matrices, const clrs_tensor* grid,
                                     cl_command_queue queue, const clrs_bindings* bindings,
                                     cl_uint wait_count, const cl_event* wait_list, cl_event* event,
                                     clrs_error* error) {
    return guarded(error, [&] {
        enqueue(*held_plan(runtime, read_affine_grid, sample, matrices, grid), queue, bindings,
                wait_count, wait_list, event);
    });
}

clrs_status clrs_resize_run(clrs_runtime* runtime, const clrs_resize* resize,
                            const clrs_tensor* source, const clrs_tensor* destination,
                            const clrs_host_bindings* bindings, clrs_error* error) {
    return guarded(error, [&] {
        run_on_host_memory(*held_plan(runtime, read_resize, resize, source, destination),
                           read_host_bindings(bindings));
    });
}

clrs_status clrs_sample_run(clrs_runtime* runtime, const clrs_sample* sample,
                            const clrs_tensor* source, const clrs_tensor* coordinates,
                            const clrs_tensor* destination, const clrs_host_bindings* bindings,
                            clrs_error* error) {
    return guarded(error, [&] {
        run_on_host_memory(
            *held_plan(runtime, read_sample, sample, source, coordinates, destination),
            read_host_bindings(bindings));
    });
}

clrs_status clrs_affine_grid_run(clrs_runtime* runtime, const clrs_sample* sample,
                                 const clrs_tensor* matrices, const clrs_tensor* grid,
                                 const clrs_host_bindings* bindings, clrs_error* error) {
    return guarded(error, [&] {
        run_on_host_memory(*held_plan(runtime, read_affine_grid, sample, matrices, grid),
                           read_host_bindings(bindings));
    });
}
