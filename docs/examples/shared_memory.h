/* From a camera's buffer to the input of a model that another runtime runs, with no copy. */
#ifndef SHARED_MEMORY_H
#define SHARED_MEMORY_H

#include <clresample/clresample.h>

struct AHardwareBuffer;

typedef struct {
    cl_mem buffer; /* NULL if the driver cannot import it: then map the frame and use clrs_run */
    int must_be_acquired;
} ImportedFrame;

/* `queue` is the one that the model runs on, or another in its context. */
clrs_status share_context(cl_command_queue queue, const char* cache_dir, clrs_runtime** runtime,
                          clrs_error* error);

/* Import each of the camera's buffers once, and keep both for as long as the camera is open. */
ImportedFrame import_dma_buf(const clrs_runtime* runtime, int descriptor, size_t bytes);
ImportedFrame import_hardware_buffer(const clrs_runtime* runtime, struct AHardwareBuffer* buffer,
                                     size_t bytes);

/* The camera may have its buffer back once the in-order `queue` has done this work. */
clrs_status enqueue_frame(const clrs_runtime* runtime, const clrs_plan* plan,
                          cl_command_queue queue, ImportedFrame frame, cl_mem model_input,
                          clrs_error* error);

#endif
