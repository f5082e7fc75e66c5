/* clresample as a ggml backend. A program that only wants GGML_OP_UPSCALE taken over does not need
 * this header: it loads libggml-clresample.so like any other backend.
 *
 * Link the library, or get each function by its name from ggml_backend_reg_get_proc_address.
 * All are thread-safe. A refusal names its cause in ggml's log. Shapes are in ggml's order. */
#ifndef GGML_CLRESAMPLE_H
#define GGML_CLRESAMPLE_H

#include <ggml-backend.h>
#include <ggml.h>

#define GGML_CLRESAMPLE_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* For ggml_backend_register. NULL if there is no OpenCL device, or if this ggml is not the one
 * that the library was built for. */
GGML_CLRESAMPLE_API ggml_backend_reg_t ggml_backend_clresample_reg(void);

/* The backend takes a GGML_OP_UPSCALE node if it expects to save at least this long, transfers
 * counted. At 0 it takes every node that it can. Returns the former threshold. */
GGML_CLRESAMPLE_API uint32_t ggml_backend_clresample_set_threshold(uint32_t microseconds);

enum ggml_clresample_counter {
    GGML_CLRESAMPLE_NODES_RUN = 0,
    GGML_CLRESAMPLE_PLANS_MADE = 1,
    GGML_CLRESAMPLE_PLANS_HELD = 2
};

/* For the whole process. */
GGML_CLRESAMPLE_API uint64_t ggml_backend_clresample_count(enum ggml_clresample_counter counter);

enum ggml_clresample_padding {
    GGML_CLRESAMPLE_PADDING_ZEROS = 0,
    GGML_CLRESAMPLE_PADDING_BORDER = 1,
    GGML_CLRESAMPLE_PADDING_REFLECTION = 2
};

/* These two add a GGML_OP_CUSTOM node, or return NULL. The source is F32, F16 or BF16 with any
 * strides, and the result has its type. `mode` is a ggml_scale_mode, with or without
 * GGML_SCALE_FLAG_ALIGN_CORNERS. */

/* torch.nn.functional.grid_sample. The grid is F32 or F16, and holds x first.
 *   source [W, H, C, N], grid [2, w, h, N or 1] -> [w, h, C, N]
 *   source [W, H, D, C], grid [3, w, h, d]      -> [w, h, d, C] */
GGML_CLRESAMPLE_API struct ggml_tensor* ggml_clresample_grid_sample(
    struct ggml_context* context, struct ggml_tensor* source, struct ggml_tensor* grid,
    uint32_t mode, enum ggml_clresample_padding padding);

/* torch.nn.functional.interpolate on volumes: nearest, or trilinear for GGML_SCALE_MODE_BILINEAR.
 *   source [W, H, D, C * N] -> [width, height, depth, C * N] */
GGML_CLRESAMPLE_API struct ggml_tensor* ggml_clresample_interpolate_3d(
    struct ggml_context* context, struct ggml_tensor* source, int64_t width, int64_t height,
    int64_t depth, uint32_t mode);

#ifdef __cplusplus
}
#endif

#endif
