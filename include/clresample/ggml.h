/* ggml's tensors and GGML_OP_UPSCALE in clresample's terms, for a backend that keeps its tensors in
 * cl_mem. It is C99, and inline because ggml's numbers change from one release to the next. */
#ifndef CLRESAMPLE_GGML_H
#define CLRESAMPLE_GGML_H

#include <clresample/clresample.h>
#include <ggml.h>

#include <stdio.h>

static inline clrs_status clrs_ggml_refuse_(clrs_error* error, const char* subject,
                                            const char* value, const char* objection) {
    if (error) {
        error->status = CLRS_UNSUPPORTED;
        error->opencl_code = CL_SUCCESS;
        snprintf(error->message, sizeof error->message, "%s %s%s", subject, value, objection);
    }
    return CLRS_UNSUPPORTED;
}

/* F32, F16 or BF16, with any strides. */
static inline clrs_status clrs_ggml_tensor(const struct ggml_tensor* theirs, clrs_tensor* tensor,
                                           clrs_error* error) {
    clrs_type type = CLRS_F32;
    if (theirs->type == GGML_TYPE_F16) {
        type = CLRS_F16;
    } else if (theirs->type == GGML_TYPE_BF16) {
        type = CLRS_BF16;
    } else if (theirs->type != GGML_TYPE_F32) {
        return clrs_ggml_refuse_(error, "the type is", ggml_type_name(theirs->type),
                                 ", not f32, f16 or bf16");
    }
    return clrs_tensor_init_ggml(tensor, sizeof *tensor, type, theirs->ne, theirs->nb, error);
}

/* From a ggml_scale_mode with its ggml_scale_flags, to a preset's mode and flags. */
static inline clrs_status clrs_ggml_mode(uint32_t theirs, clrs_mode* mode, uint32_t* flags,
                                         clrs_error* error) {
    const uint32_t corners = theirs & GGML_SCALE_FLAG_ALIGN_CORNERS;
    const uint32_t antialias = theirs & GGML_SCALE_FLAG_ANTIALIAS;
    switch (theirs - corners - antialias) {
        case GGML_SCALE_MODE_NEAREST:
            *mode = CLRS_MODE_NEAREST;
            break;
        case GGML_SCALE_MODE_BILINEAR:
            *mode = CLRS_MODE_LINEAR;
            break;
        case GGML_SCALE_MODE_BICUBIC:
            *mode = CLRS_MODE_CUBIC;
            break;
        default: {
            char number[16];
            snprintf(number, sizeof number, "%u", theirs);
            return clrs_ggml_refuse_(error, "mode", number, " has an unknown filter or flag");
        }
    }
    *flags = (corners ? CLRS_ALIGN_CORNERS : 0) | (antialias ? CLRS_ANTIALIAS : 0);
    return CLRS_OK;
}

/* The arguments of clrs_resize_supports, clrs_resize_enqueue and their like. */
static inline clrs_status clrs_ggml_upscale(const struct ggml_tensor* node, clrs_resize* resize,
                                            clrs_tensor* source, clrs_tensor* destination,
                                            clrs_error* error) {
    clrs_mode mode = CLRS_MODE_NEAREST;
    uint32_t flags = 0;
    clrs_status status =
        node->op == GGML_OP_UPSCALE
            ? clrs_ggml_mode(node->op_params[0], &mode, &flags, error)
            : clrs_ggml_refuse_(error, "the node is", ggml_op_desc(node), ", not UPSCALE");
    if (status == CLRS_OK) {
        status = clrs_ggml_tensor(node->src[0], source, error);
    }
    if (status == CLRS_OK) {
        status = clrs_ggml_tensor(node, destination, error);
    }
    if (status == CLRS_OK) {
        status = clrs_resize_init(resize, sizeof *resize, CLRS_LIKE_GGML, mode, flags, CLRS_AXES_2D,
                                  error);
    }
    return status;
}

#endif
