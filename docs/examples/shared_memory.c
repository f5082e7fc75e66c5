/* cl_khr_external_memory needs OpenCL 3.0. On older drivers, leave its branch out. */
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include "shared_memory.h"

#include <CL/cl_ext.h>
#include <sys/types.h>
#include <unistd.h>

#include <string.h>

/* Qualcomm's SDK has these, and Khronos's headers do not. */
enum { QCOM_HARDWARE_BUFFER = 0x4119 };
typedef struct {
    cl_mem_ext_host_ptr ext_host_ptr;
    struct AHardwareBuffer* buffer;
} QcomHardwareBuffer;

static const cl_mem_flags qcom_flags =
    CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | CL_MEM_EXT_HOST_PTR_QCOM;

/* It must be what the buffer was allocated with: CL_MEM_HOST_WRITEBACK_QCOM if that is cached. */
static const cl_uint qcom_cache_policy = CL_MEM_HOST_UNCACHED_QCOM;

static int has_extension(const clrs_runtime* runtime, const char* name) {
    char names[16384] = "";
    clGetDeviceInfo(clrs_runtime_device(runtime), CL_DEVICE_EXTENSIONS, sizeof names, names, NULL);
    return strstr(names, name) != NULL;
}

/* `function` points to a pointer to a function. */
static void find_function(const clrs_runtime* runtime, const char* name, void* function) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(clrs_runtime_device(runtime), CL_DEVICE_PLATFORM, sizeof platform, &platform,
                    NULL);
    void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
    memcpy(function, &address, sizeof address);
}

static cl_mem import_on_mali(const clrs_runtime* runtime, cl_import_properties_arm type,
                             void* memory, size_t bytes) {
    cl_mem(CL_API_CALL * import)(cl_context, cl_mem_flags, const cl_import_properties_arm*, void*,
                                 size_t, cl_int*);
    find_function(runtime, "clImportMemoryARM", &import);
    const cl_import_properties_arm properties[] = {CL_IMPORT_TYPE_ARM, type, 0};
    cl_int code;
    return import(clrs_runtime_context(runtime), CL_MEM_READ_ONLY, properties, memory, bytes,
                  &code);
}

clrs_status share_context(cl_command_queue queue, const char* cache_dir, clrs_runtime** runtime,
                          clrs_error* error) {
    cl_context context = NULL;
    cl_device_id device = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    clrs_runtime_options options;
    clrs_runtime_options_init(&options, sizeof options);
    options.cache_dir = cache_dir;
    return clrs_runtime_create(context, device, &options, runtime, error);
}

ImportedFrame import_dma_buf(const clrs_runtime* runtime, int descriptor, size_t bytes) {
    cl_context context = clrs_runtime_context(runtime);
    ImportedFrame frame = {NULL, 0};
    if (has_extension(runtime, "cl_arm_import_memory_dma_buf")) {
        frame.buffer = import_on_mali(runtime, CL_IMPORT_TYPE_DMA_BUF_ARM, &descriptor, bytes);
    } else if (has_extension(runtime, "cl_khr_external_memory_dma_buf")) {
        /* The driver keeps the descriptor if it succeeds. */
        const int copy = dup(descriptor);
        const cl_mem_properties properties[] = {CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR, copy, 0};
        frame.buffer =
            clCreateBufferWithProperties(context, properties, CL_MEM_READ_ONLY, bytes, NULL, NULL);
        frame.must_be_acquired = 1;
        if (frame.buffer == NULL) {
            close(copy);
        }
    } else if (has_extension(runtime, "cl_qcom_ion_host_ptr")) {
        /* The allocation must go on past `bytes` by the device's padding. */
        size_t padding = 0;
        clGetDeviceInfo(clrs_runtime_device(runtime), CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM,
                        sizeof padding, &padding, NULL);
        cl_mem_ion_host_ptr ion = {{CL_MEM_ION_HOST_PTR_QCOM, qcom_cache_policy}, descriptor, NULL};
        if (lseek(descriptor, 0, SEEK_END) >= (off_t)(bytes + padding)) {
            frame.buffer = clCreateBuffer(context, qcom_flags, bytes, &ion, NULL);
        }
    }
    return frame;
}

ImportedFrame import_hardware_buffer(const clrs_runtime* runtime, struct AHardwareBuffer* buffer,
                                     size_t bytes) {
    ImportedFrame frame = {NULL, 0};
    if (has_extension(runtime, "cl_arm_import_memory_android_hardware_buffer")) {
        frame.buffer =
            import_on_mali(runtime, CL_IMPORT_TYPE_ANDROID_HARDWARE_BUFFER_ARM, buffer, bytes);
    } else if (has_extension(runtime, "cl_qcom_android_ahardwarebuffer_host_ptr")) {
        QcomHardwareBuffer host = {{QCOM_HARDWARE_BUFFER, qcom_cache_policy}, buffer};
        frame.buffer =
            clCreateBuffer(clrs_runtime_context(runtime), qcom_flags, bytes, &host, NULL);
    }
    return frame;
}

/* Acquires the frame for OpenCL, or releases it. */
static clrs_status hand_over(const clrs_runtime* runtime, const char* name, cl_command_queue queue,
                             ImportedFrame frame, clrs_error* error) {
    if (!frame.must_be_acquired) {
        return CLRS_OK;
    }
    clEnqueueAcquireExternalMemObjectsKHR_fn enqueue;
    find_function(runtime, name, &enqueue);
    const cl_int code = enqueue(queue, 1, &frame.buffer, 0, NULL, NULL);
    if (code != CL_SUCCESS && error != NULL) {
        *error = (clrs_error){CLRS_DRIVER_FAILURE, code, "the frame could not be handed over"};
    }
    return code == CL_SUCCESS ? CLRS_OK : CLRS_DRIVER_FAILURE;
}

clrs_status enqueue_frame(const clrs_runtime* runtime, const clrs_plan* plan,
                          cl_command_queue queue, ImportedFrame frame, cl_mem model_input,
                          clrs_error* error) {
    clrs_status status =
        hand_over(runtime, "clEnqueueAcquireExternalMemObjectsKHR", queue, frame, error);
    if (status != CLRS_OK) {
        return status;
    }
    clrs_bindings bindings;
    clrs_bindings_init(&bindings, sizeof bindings);
    bindings.source.object = frame.buffer;
    bindings.destination.object = model_input;
    status = clrs_enqueue(plan, queue, &bindings, 0, NULL, NULL, error);
    const clrs_status released =
        hand_over(runtime, "clEnqueueReleaseExternalMemObjectsKHR", queue, frame, error);
    return released != CLRS_OK ? released : status;
}
