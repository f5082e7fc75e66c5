#include "api/plan.hpp"

#include "api/boundary.hpp"
#include "ops/launch/host_run.hpp"
#include "ops/resize_request.hpp"
#include "ops/sample_request.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

Target target_of(const clrs_runtime& runtime) {
    Target target(runtime.device->capabilities(), runtime.overrides);
    target.tuned_shape = [&runtime](const std::string& kind) {
        return runtime.cache->tuning(kind).value_or("");
    };
    return target;
}

Bindings read_bindings(const clrs_bindings* bindings) {
    const clrs_bindings bound = read_struct(bindings, "bindings");
    return {{bound.source, bound.destination, bound.coordinates, bound.scratch}};
}

namespace {

BySlot<HostBlock> read_host_bindings(const clrs_host_bindings* bindings) {
    const clrs_host_bindings host = read_struct(bindings, "bindings");
    return {{{{host.source, host.source_bytes, host.source_offset},
              {host.destination, host.destination_bytes, host.destination_offset},
              {host.coordinates, host.coordinates_bytes, host.coordinates_offset}}}};
}

clrs_tensor read_tensor(const clrs_tensor* tensor, const char* name) {
    return checked_tensor(read_struct(tensor, name), name);
}

Request read_resize(const clrs_resize* resize, const clrs_tensor* source,
                    const clrs_tensor* destination) {
    const clrs_tensor from = read_tensor(source, "source");
    const clrs_tensor to = read_tensor(destination, "destination");
    return resize_request(read_struct(resize, "resize"), from, to);
}

Request read_sample(const clrs_sample* sample, const clrs_tensor* source,
                    const clrs_tensor* coordinates, const clrs_tensor* destination) {
    const clrs_tensor from = read_tensor(source, "source");
    const clrs_tensor at = read_tensor(coordinates, "coordinates");
    const clrs_tensor to = read_tensor(destination, "destination");
    return sample_request(read_struct(sample, "sample"), from, at, to);
}

Request read_affine_grid(const clrs_sample* sample, const clrs_tensor* matrices,
                         const clrs_tensor* grid) {
    const clrs_tensor from = read_tensor(matrices, "matrices");
    const clrs_tensor to = read_tensor(grid, "grid");
    return affine_grid_request(read_struct(sample, "sample"), from, to);
}

template <class Read, class... Arguments>
clrs_status supports(const clrs_runtime* runtime, clrs_error* error, Read read,
                     Arguments... arguments) {
    return guarded(error, [&] { read(arguments...)(target_of(not_null(runtime, "runtime"))); });
}

template <class Read, class... Arguments>
clrs_status make_plan(clrs_runtime* runtime, clrs_plan** plan, clrs_error* error, Read read,
                      Arguments... arguments) {
    return guarded(error, [&] {
        const clrs_runtime& owner = not_null(runtime, "runtime");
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
    delete plan;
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

void clrs_bindings_init(clrs_bindings* bindings, size_t struct_size) {
    fill_struct(bindings, struct_size, {});
}

clrs_status clrs_enqueue(const clrs_plan* plan, cl_command_queue queue,
                         const clrs_bindings* bindings, cl_uint wait_count,
                         const cl_event* wait_list, cl_event* event, clrs_error* error) {
    return guarded(error, [&] {
        not_null(plan, "plan")
            .plan.enqueue(queue, read_bindings(bindings), wait_count, wait_list, event);
    });
}

void clrs_host_bindings_init(clrs_host_bindings* bindings, size_t struct_size) {
    fill_struct(bindings, struct_size, {});
}

clrs_status clrs_run(const clrs_plan* plan, const clrs_host_bindings* bindings, clrs_error* error) {
    return guarded(error, [&] {
        run_on_host_memory(not_null(plan, "plan").plan, read_host_bindings(bindings));
    });
}
