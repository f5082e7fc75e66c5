/* Mirrors a row of pixels with grid sample, in a ggml graph. */
#include <ggml-clresample.h>

#include <stdio.h>

int main(void) {
    ggml_backend_reg_t plugin = ggml_backend_clresample_reg();
    if (plugin == NULL) {
        return 1;
    }
    ggml_backend_t backend = ggml_backend_dev_init(ggml_backend_reg_dev_get(plugin, 0), NULL);
    struct ggml_context* context = ggml_init((struct ggml_init_params){1 << 20, NULL, true});

    struct ggml_tensor* picture = ggml_new_tensor_1d(context, GGML_TYPE_F32, 3);
    struct ggml_tensor* grid = ggml_new_tensor_2d(context, GGML_TYPE_F32, 2, 3);
    struct ggml_tensor* result = ggml_clresample_grid_sample(
        context, picture, grid, GGML_SCALE_MODE_BILINEAR | GGML_SCALE_FLAG_ALIGN_CORNERS,
        GGML_CLRESAMPLE_PADDING_ZEROS);
    if (result == NULL) {
        return 1;
    }
    struct ggml_cgraph* graph = ggml_new_graph(context);
    ggml_build_forward_expand(graph, result);
    ggml_backend_buffer_t buffer = ggml_backend_alloc_ctx_tensors(context, backend);

    float pixels[] = {10, 20, 30};
    const float places[] = {1, 0, 0, 0, -1, 0};
    ggml_backend_tensor_set(picture, pixels, 0, sizeof pixels);
    ggml_backend_tensor_set(grid, places, 0, sizeof places);
    if (ggml_backend_graph_compute(backend, graph) != GGML_STATUS_SUCCESS) {
        return 1;
    }
    ggml_backend_tensor_get(result, pixels, 0, sizeof pixels);
    printf("%g %g %g\n", pixels[0], pixels[1], pixels[2]);

    ggml_backend_buffer_free(buffer);
    ggml_free(context);
    ggml_backend_free(backend);
    return 0;
}
