#include "from_c.h"

clrs_status stretch_row_in_c(clrs_runtime* runtime, const float* from, float* to,
                             clrs_error* error) {
    const int64_t from_shape[] = {1, 1, 1, 2};
    const int64_t to_shape[] = {1, 1, 1, 4};
    clrs_tensor source;
    clrs_tensor destination;
    clrs_resize resize;
    clrs_plan* plan = NULL;
    if (clrs_tensor_init(&source, sizeof source, CLRS_F32, CLRS_LAYOUT_NCHW, 4, from_shape,
                         error) ||
        clrs_tensor_init(&destination, sizeof destination, CLRS_F32, CLRS_LAYOUT_NCHW, 4, to_shape,
                         error) ||
        clrs_resize_init(&resize, sizeof resize, CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, CLRS_AXES_2D,
                         error) ||
        clrs_resize_plan(runtime, &resize, &source, &destination, &plan, error)) {
        return error->status;
    }

    clrs_host_bindings bindings;
    clrs_host_bindings_init(&bindings, sizeof bindings);
    bindings.source = from;
    bindings.source_bytes = 2 * sizeof *from;
    bindings.destination = to;
    bindings.destination_bytes = 4 * sizeof *to;
    const clrs_status status = clrs_run(plan, &bindings, error);
    clrs_plan_release(plan);
    return status;
}
