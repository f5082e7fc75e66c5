/* A ggml backend that keeps its tensors in cl_mem hands GGML_OP_UPSCALE to clresample, on its own
 * queue, with no copy and no wait. */
#include <clresample/ggml.h>

#include <stdio.h>

/* The backend keeps a clrs_memory for each tensor that is not a view. */
static clrs_memory memory_of(const struct ggml_tensor* tensor) {
    const struct ggml_tensor* owner = tensor->view_src ? tensor->view_src : tensor;
    clrs_memory memory = *(const clrs_memory*)owner->extra;
    memory.offset += tensor->view_offs;
    return memory;
}

static clrs_status upscale(clrs_runtime* runtime, cl_command_queue queue,
                           const struct ggml_tensor* node, clrs_error* error) {
    clrs_resize resize;
    clrs_tensor source, destination;
    const clrs_status status = clrs_ggml_upscale(node, &resize, &source, &destination, error);
    if (status != CLRS_OK) {
        return status;
    }
    resize.compile = CLRS_COMPILE_PLAIN;

    clrs_bindings bindings;
    clrs_bindings_init(&bindings, sizeof bindings);
    bindings.source = memory_of(node->src[0]);
    bindings.destination = memory_of(node);
    return clrs_resize_enqueue(runtime, &resize, &source, &destination, queue, &bindings, 0, NULL,
                               NULL, error);
}

/* Stands for the rest of the backend, which would give its own context to clrs_runtime_create. */
int main(void) {
    clrs_runtime* runtime;
    clrs_error error;
    if (clrs_runtime_open(NULL, NULL, &runtime, &error) != CLRS_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    cl_context context = clrs_runtime_context(runtime);
    cl_command_queue queue = clCreateCommandQueue(context, clrs_runtime_device(runtime), 0, NULL);
    float values[7] = {9, 0, 4};
    cl_mem arena = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    clrs_memory places[] = {{arena, 0, 0, 0}, {arena, 3 * sizeof(float), 0, 0}};

    struct ggml_context* graph = ggml_init((struct ggml_init_params){1 << 16, NULL, true});
    struct ggml_tensor* row = ggml_new_tensor_1d(graph, GGML_TYPE_F32, 3);
    struct ggml_tensor* node = ggml_interpolate(graph, ggml_view_1d(graph, row, 2, sizeof(float)),
                                                4, 1, 1, 1, GGML_SCALE_MODE_BILINEAR);
    row->extra = &places[0];
    node->extra = &places[1];

    const clrs_status status = upscale(runtime, queue, node, &error);
    if (status == CLRS_OK) {
        clEnqueueReadBuffer(queue, arena, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
        printf("%g %g %g %g\n", values[3], values[4], values[5], values[6]);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }

    ggml_free(graph);
    clReleaseMemObject(arena);
    clReleaseCommandQueue(queue);
    clrs_runtime_release(runtime);
    return status != CLRS_OK;
}
