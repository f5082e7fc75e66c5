/* clresample: resize and sample tensors with OpenCL.
 *
 * Errors   A call that can fail returns a status and, if `error` is not NULL, names the cause
 *          there. A call that is refused writes nothing else. Nothing aborts, throws or prints.
 *          Treat a status that you do not know as a failure.
 * Threads  Every call is thread-safe, except releasing an object that another call is using.
 * Growth   A struct that starts with `struct_size` may gain fields at its end. Fill it with its
 *          initialiser, passing your own `sizeof`, and then change the fields that you need.
 *          Zero in a new field keeps the old behaviour. Structs hold padding: do not hash or
 *          memcmp them.
 * Axes     Shapes are in array order, outermost first: N, C, [D,] H, W, whatever the layout.
 * Values   An integer is its stored value, in a CL_UNORM image too. There is no scale or zero
 *          point: pass a zero point as `fill`.
 *
 * Define CL_TARGET_OPENCL_VERSION, or include CLHPP, before this header.
 */
#ifndef CLRESAMPLE_CLRESAMPLE_H
#define CLRESAMPLE_CLRESAMPLE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

#if defined(CLRS_BUILDING_SHARED) && defined(_WIN32)
#define CLRS_API __declspec(dllexport)
#elif defined(CLRS_BUILDING_SHARED)
#define CLRS_API __attribute__((visibility("default")))
#else
#define CLRS_API
#endif

#define CLRS_VERSION_MAJOR 0
#define CLRS_VERSION_MINOR 1
#define CLRS_VERSION_PATCH 0

#define CLRS_MAX_RANK 5

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is loaded, as "major.minor.patch". */
CLRS_API const char* clrs_version(void);

/* ---- Errors -------------------------------------------------------------------------------- */

typedef int32_t clrs_status;
enum {
    CLRS_OK = 0,
    CLRS_INVALID = 1,         /* the request is wrong on any device */
    CLRS_UNSUPPORTED = 2,     /* it makes sense, but this library, preset or device lacks it */
    CLRS_OVER_LIMIT = 3,      /* a length, tap count or size is past a documented limit */
    CLRS_IMAGE_TOO_LARGE = 4, /* for this device; buffers may still work */
    CLRS_NO_DEVICE = 5,       /* no OpenCL library, platform or matching device */
    CLRS_DRIVER_FAILURE = 6,  /* an OpenCL call failed: see `opencl_code` */
    CLRS_OUT_OF_MEMORY = 7,   /* on the host */
    CLRS_INTERNAL_ERROR = 8
};

/* Written only by a call that fails. It never grows and needs no initialising. */
typedef struct clrs_error {
    clrs_status status;
    cl_int opencl_code;
    char message[1016];
} clrs_error;

/* A static string such as "invalid". */
CLRS_API const char* clrs_status_name(clrs_status status);

/* ---- Runtime ------------------------------------------------------------------------------- */

/* One device in one context, and the kernel cache for it. */
typedef struct clrs_runtime clrs_runtime;

typedef int32_t clrs_log_level;
enum { CLRS_LOG_INFO = 0, CLRS_LOG_WARNING = 1 };

/* Called from any thread that is inside the library, from several at once, until the runtime is
 * released. It must not call the library. */
typedef void (*clrs_log_callback)(void* user, clrs_log_level level, const char* message);

typedef struct clrs_runtime_options {
    size_t struct_size;
    const char* cache_dir;       /* NULL: CLRESAMPLE_CACHE_DIR, else the user's cache folder */
    uint64_t cache_memory_bytes; /* bounds, least recently used out first; 0 keeps nothing, */
    uint64_t cache_disk_bytes;   /* and on disk touches no file */
    clrs_log_callback log;
    void* log_user;
} clrs_runtime_options;

CLRS_API void clrs_runtime_options_init(clrs_runtime_options* options, size_t struct_size);

/* Retains `context` and `device`. `options` may be NULL; it and `cache_dir` are copied. An Android
 * app has no user cache folder, and should pass its own. */
CLRS_API clrs_status clrs_runtime_create(cl_context context, cl_device_id device,
                                         const clrs_runtime_options* options,
                                         clrs_runtime** runtime, clrs_error* error);

/* Picks a device and makes a context for it. `selector` is "gpu", "cpu", an index into the devices
 * of all platforms, or part of a device's or platform's name in any case. NULL or "" takes a GPU
 * if there is one, else a CPU, else any device. */
CLRS_API clrs_status clrs_runtime_open(const char* selector, const clrs_runtime_options* options,
                                       clrs_runtime** runtime, clrs_error* error);

/* Plans made from it stay usable. NULL is ignored. */
CLRS_API void clrs_runtime_release(clrs_runtime* runtime);

/* Borrowed: valid while the runtime is. */
CLRS_API cl_context clrs_runtime_context(const clrs_runtime* runtime);
CLRS_API cl_device_id clrs_runtime_device(const clrs_runtime* runtime);

/* ---- Tensors ------------------------------------------------------------------------------- */

typedef int32_t clrs_type;
enum {
    CLRS_F32 = 0,
    CLRS_F16 = 1,
    CLRS_BF16 = 2,
    CLRS_U8 = 3,
    CLRS_I8 = 4,
    CLRS_U16 = 5,
    /* These are only copied: nearest, with the same type on both sides. */
    CLRS_I16 = 6,
    CLRS_U32 = 7,
    CLRS_I32 = 8,
    CLRS_U64 = 9,
    CLRS_I64 = 10,
    CLRS_F64 = 11
};

/* Bytes in one element, or 0 for a value that is no type. */
CLRS_API size_t clrs_type_size(clrs_type type);

typedef int32_t clrs_storage;
enum { CLRS_BUFFER = 0, CLRS_IMAGE2D = 1 };

/* Where the elements of a tensor lie, relative to element [0, 0, ...].
 *
 * One axis may be packed: its index i splits into slice i / lanes, which takes the axis's stride
 * or step, and lane i % lanes. Lanes are adjacent elements of a buffer, or the channels of a
 * texel. The unused lanes of a destination's last slice are written as zero. */
typedef struct clrs_tensor {
    size_t struct_size;
    clrs_type type;
    clrs_storage storage;
    int32_t rank;        /* 1 to CLRS_MAX_RANK */
    int32_t packed_axis; /* -1 for none */
    int64_t lanes;       /* 1 if no axis is packed */
    int64_t shape[CLRS_MAX_RANK];
    /* Buffer: bytes, a multiple of the element size. Negative is allowed, and 0 for an input. */
    int64_t strides[CLRS_MAX_RANK];
    /* Image: texels. The format is CL_R, CL_RG or CL_RGBA with channels of the element's type;
     * u8 and u16 may be CL_UNORM, bf16 is CL_UNSIGNED_INT16, and an 8-byte element takes two
     * CL_UNSIGNED_INT32 channels. */
    int64_t step_x[CLRS_MAX_RANK];
    int64_t step_y[CLRS_MAX_RANK];
    cl_image_format image_format;
} clrs_tensor;

/* The shape stays N, C, [D,] H, W for NHWC too. A dense grid, flow field or stack of matrices is
 * CLRS_LAYOUT_NCHW. In the formulas, s is the slice c / 4 and S the number of slices. */
typedef int32_t clrs_layout;
enum {
    CLRS_LAYOUT_NCHW = 0,           /* dense in array order, for any rank */
    CLRS_LAYOUT_NHWC = 1,           /* dense, with axis 1 innermost */
    CLRS_LAYOUT_NC4HW4 = 2,         /* order N, S, D, H, W, 4 */
    CLRS_LAYOUT_NCNN_PACK4 = 3,     /* the same, with each slice padded to 16 bytes */
    CLRS_LAYOUT_MNN_BUFFER = 4,     /* order S, N, D, H, W, 4 */
    CLRS_LAYOUT_LITERT_BUFFER = 5,  /* order D, S, H, W, N, 4 */
    CLRS_LAYOUT_MNN_IMAGE = 6,      /* x = sW + w, y = nH + h; 5-D: x = (sH + h)W + w, y = nD + d */
    CLRS_LAYOUT_TNN_IMAGE = 7,      /* x = sW + w, y = (nD + d)H + h; MACE and Paddle-Lite too */
    CLRS_LAYOUT_LITERT_TEXTURE = 8, /* x = (wN + n)D + d, y = hS + s */
    CLRS_LAYOUT_TVM_TEXTURE = 9,    /* x = w, y = ((nS + s)D + d)H + h */
    CLRS_LAYOUT_MNN_GRID_IMAGE = 10 /* a grid N, H, W, k: x = (h / 4)2 + k, y = nW + w */
};

CLRS_API clrs_status clrs_tensor_init(clrs_tensor* tensor, size_t struct_size, clrs_type type,
                                      clrs_layout layout, int32_t rank, const int64_t* shape,
                                      clrs_error* error);

/* From ggml's `ne` and `nb`, which are fastest first: ne[0] becomes axis 3. */
CLRS_API clrs_status clrs_tensor_init_ggml(clrs_tensor* tensor, size_t struct_size, clrs_type type,
                                           const int64_t ne[4], const size_t nb[4],
                                           clrs_error* error);

/* The least memory that holds a tensor. It never grows. */
typedef struct clrs_extent {
    uint64_t bytes;         /* for an image, of its texels row after row */
    uint64_t offset;        /* of element [0, 0, ...] in them: 0 unless a stride is negative */
    uint64_t width, height; /* of an image; 0 for a buffer */
} clrs_extent;

CLRS_API clrs_status clrs_tensor_extent(const clrs_tensor* tensor, clrs_extent* extent,
                                        clrs_error* error);

/* ---- Resize -------------------------------------------------------------------------------- */

typedef int32_t clrs_framework;
enum {
    CLRS_LIKE_EXACT = 0,
    CLRS_LIKE_ONNXRUNTIME = 1,
    CLRS_LIKE_TORCH = 2,
    CLRS_LIKE_TFLITE = 3,
    CLRS_LIKE_GGML = 4,
    CLRS_LIKE_MNN = 5,
    CLRS_LIKE_OPENCV = 6,
    CLRS_LIKE_PILLOW = 7
};

/* What a preset is asked for. A mode means what it means in the framework. The values start at 16
 * so that a clrs_filter, or a host's own number, is refused in its place. */
typedef int32_t clrs_mode;
enum {
    CLRS_MODE_NEAREST = 16,
    CLRS_MODE_NEAREST_EXACT = 17,
    CLRS_MODE_LINEAR = 18,
    CLRS_MODE_CUBIC = 19,
    CLRS_MODE_LANCZOS = 20,
    CLRS_MODE_BOX = 21,
    CLRS_MODE_AREA = 22
};

/* Flags of a preset. */
enum { CLRS_ALIGN_CORNERS = 1, CLRS_ANTIALIAS = 2 };

/* Sets of axes, bit k for axis k: the spatial axes of a tensor of rank 3, 4 and 5. */
enum { CLRS_AXES_1D = 0x04, CLRS_AXES_2D = 0x0c, CLRS_AXES_3D = 0x1c };

typedef int32_t clrs_filter;
enum {
    CLRS_FILTER_NONE = 0, /* the axis keeps its length */
    CLRS_FILTER_NEAREST = 1,
    CLRS_FILTER_LINEAR = 2,
    CLRS_FILTER_CUBIC = 3,
    CLRS_FILTER_LANCZOS = 4,
    CLRS_FILTER_BOX = 5,
    CLRS_FILTER_AREA = 6, /* each pixel weighs as much as it overlaps the output cell */
    CLRS_FILTER_POOL = 7  /* every pixel that the cell touches weighs the same */
};

/* From output index i to source coordinate x, for lengths n and o; pixel centres are integers. */
typedef int32_t clrs_map;
enum {
    CLRS_MAP_HALF_PIXEL = 0,           /* (i + 0.5) / scale - 0.5 */
    CLRS_MAP_ASYMMETRIC = 1,           /* i / scale */
    CLRS_MAP_PYTORCH_HALF_PIXEL = 2,   /* half-pixel, but 0 when o = 1 */
    CLRS_MAP_HALF_PIXEL_SYMMETRIC = 3, /* half-pixel, centred when n * scale is not o */
    CLRS_MAP_CORNERS = 4,              /* i (n - 1) / (o - 1) */
    CLRS_MAP_CORNERS_FRACTIONAL = 5,   /* i (n - 1) / (n * scale - 1), as ONNX specifies */
    CLRS_MAP_CROP = 6,                 /* corners of the roi; `fill` outside the source */
    CLRS_MAP_PIXEL_OFFSET = 7,         /* (i + offset) / scale - offset */
    CLRS_MAP_STEP_OFFSET = 8           /* i * step + offset */
};

/* How nearest picks a pixel. MNN's arithmetic makes both half modes floor(x + 0.499). */
typedef int32_t clrs_rounding;
enum {
    CLRS_ROUND_FLOOR = 0,
    CLRS_ROUND_CEIL = 1,
    CLRS_ROUND_HALF_UP = 2,
    CLRS_ROUND_HALF_DOWN = 3
};

/* What becomes of a tap outside the source. */
typedef int32_t clrs_edge;
enum { CLRS_EDGE_CLAMP = 0, CLRS_EDGE_RENORMALIZE = 1 };

/* Crop, resize, place, reorder channels and normalise, in that order. Arrays are indexed by axis.
 * Any axis may be resized; at most three may blend pixels. Planning copies all that it needs. */
typedef struct clrs_resize {
    size_t struct_size;

    clrs_filter filter[CLRS_MAX_RANK];
    clrs_map map[CLRS_MAX_RANK];
    clrs_rounding rounding[CLRS_MAX_RANK];
    int32_t has_scale[CLRS_MAX_RANK]; /* 0: the scale is o / n */
    double scale[CLRS_MAX_RANK];
    double step[CLRS_MAX_RANK];
    double offset[CLRS_MAX_RANK];
    double roi_start[CLRS_MAX_RANK]; /* 0 is the first pixel's centre and 1 the last's */
    double roi_end[CLRS_MAX_RANK];

    double cubic_coefficient;
    int32_t lanczos_lobes;
    int32_t antialias; /* widens the filter where an axis shrinks */
    clrs_edge edge;
    clrs_framework arithmetic;         /* whose float rounding places the taps */
    clrs_framework integer_arithmetic; /* whose pipeline an integer source goes through */
    int32_t channel_axis;

    /* The part of the source that is resized, as if it were all of it. Length 0: to the end. */
    int64_t source_start[CLRS_MAX_RANK];
    int64_t source_length[CLRS_MAX_RANK];
    /* Where the result lies in the destination. Length 0: to the end. What it leaves uncovered is
     * filled (a letterbox), and what overhangs is cut off (a crop after the resize). */
    int64_t target_start[CLRS_MAX_RANK];
    int64_t target_length[CLRS_MAX_RANK];
    double fill; /* in the source's units, and normalised like any other value */

    /* Each is NULL or holds `channel_count` values, one for each channel of the destination. */
    int64_t channel_count;
    const int32_t* channel_order; /* the source channel that each one takes */
    const float* channel_fill;    /* replaces `fill` */
    const float* mean;            /* (value - mean) / deviation, in the source's units */
    const float* deviation;
} clrs_resize;

/* Initialises `resize` to do on `axes` what the framework does, or refuses what it lacks. Fields
 * may be changed afterwards: planning judges the fields alone. */
CLRS_API clrs_status clrs_resize_init(clrs_resize* resize, size_t struct_size, clrs_framework like,
                                      clrs_mode mode, uint32_t flags, uint32_t axes,
                                      clrs_error* error);

typedef int32_t clrs_fit;
enum {
    CLRS_FIT_STRETCH = 0,
    CLRS_FIT_NOT_LARGER = 1,  /* ONNX's keep_aspect_ratio_policy: the shape gives way */
    CLRS_FIT_NOT_SMALLER = 2, /* likewise */
    CLRS_FIT_LETTERBOX = 3,   /* all of the picture, centred, and `fill` around it */
    CLRS_FIT_CROP = 4         /* covers the shape, centred, and the rest is cut off */
};

/* Optional: these two work out the destination's `shape` (one length for each axis of `source`)
 * and set the scale and target fields to match. `sizes` and `scales` hold one value for each axis
 * in `axes`, lowest first. Lengths round as in the framework that `arithmetic` names. */
CLRS_API clrs_status clrs_resize_to_sizes(clrs_resize* resize, const clrs_tensor* source,
                                          uint32_t axes, const int64_t* sizes, clrs_fit fit,
                                          int64_t* shape, clrs_error* error);
CLRS_API clrs_status clrs_resize_by_scales(clrs_resize* resize, const clrs_tensor* source,
                                           uint32_t axes, const double* scales, int64_t* shape,
                                           clrs_error* error);

/* ---- Grid sample and warps ----------------------------------------------------------------- */

/* What the coordinates tensor holds. Its batch is the source's, or 1 to share it. x comes first,
 * and every form leads from a destination pixel to a place in the source. */
typedef int32_t clrs_warp;
enum {
    CLRS_WARP_GRID = 0,         /* N, [D,] H, W, 2|3: -1 to 1 spans the source */
    CLRS_WARP_FLOW = 1,         /* the same shape: pixels, added to the pixel's own position */
    CLRS_WARP_AFFINE = 2,       /* N, 2, 3 or N, 3, 4: affine_grid's theta */
    CLRS_WARP_AFFINE_PIXELS = 3 /* the same shape in pixels: OpenCV's WARP_INVERSE_MAP */
};

typedef int32_t clrs_padding;
enum { CLRS_PADDING_ZEROS = 0, CLRS_PADDING_BORDER = 1, CLRS_PADDING_REFLECTION = 2 };

/* Source and destination are N, C, [D,] H, W. Coordinates are f32 or f16. */
typedef struct clrs_sample {
    size_t struct_size;
    clrs_warp warp;
    clrs_filter filter; /* nearest, linear or cubic */
    clrs_padding padding;
    int32_t align_corners;
    double cubic_coefficient;
    double fill;               /* what CLRS_PADDING_ZEROS finds outside the source */
    clrs_framework arithmetic; /* whose float rounding and tie rules apply */
    int32_t reserved;          /* 0 */
} clrs_sample;

/* Initialises `sample` for CLRS_WARP_GRID, or refuses what the framework lacks. */
CLRS_API clrs_status clrs_sample_init(clrs_sample* sample, size_t struct_size, clrs_framework like,
                                      clrs_mode mode, clrs_padding padding, uint32_t flags,
                                      clrs_error* error);

/* ---- Plans --------------------------------------------------------------------------------- */

/* An operation with its tables built and its kernels compiled. It is immutable. */
typedef struct clrs_plan clrs_plan;

/* Planning may compile for seconds, allocates device memory, and waits on a queue of its own. Each
 * `supports` call returns what its `plan` call would refuse with, driver failures aside. It builds
 * the tables but compiles nothing. */
CLRS_API clrs_status clrs_resize_supports(const clrs_runtime* runtime, const clrs_resize* resize,
                                          const clrs_tensor* source, const clrs_tensor* destination,
                                          clrs_error* error);
CLRS_API clrs_status clrs_resize_plan(clrs_runtime* runtime, const clrs_resize* resize,
                                      const clrs_tensor* source, const clrs_tensor* destination,
                                      clrs_plan** plan, clrs_error* error);

CLRS_API clrs_status clrs_sample_supports(const clrs_runtime* runtime, const clrs_sample* sample,
                                          const clrs_tensor* source, const clrs_tensor* coordinates,
                                          const clrs_tensor* destination, clrs_error* error);
CLRS_API clrs_status clrs_sample_plan(clrs_runtime* runtime, const clrs_sample* sample,
                                      const clrs_tensor* source, const clrs_tensor* coordinates,
                                      const clrs_tensor* destination, clrs_plan** plan,
                                      clrs_error* error);

/* Writes the grid that CLRS_WARP_AFFINE samples at. Of `sample` it reads `align_corners` and
 * `arithmetic`. Bind the matrices as `coordinates` and the grid as `destination`. */
CLRS_API clrs_status clrs_affine_grid_supports(const clrs_runtime* runtime,
                                               const clrs_sample* sample,
                                               const clrs_tensor* matrices, const clrs_tensor* grid,
                                               clrs_error* error);
CLRS_API clrs_status clrs_affine_grid_plan(clrs_runtime* runtime, const clrs_sample* sample,
                                           const clrs_tensor* matrices, const clrs_tensor* grid,
                                           clrs_plan** plan, clrs_error* error);

/* Safe while its work is still in a queue. NULL is ignored. */
CLRS_API void clrs_plan_release(clrs_plan* plan);

/* The size of the scratch buffer that clrs_enqueue needs. It is 0 for most plans. */
CLRS_API uint64_t clrs_plan_scratch_bytes(const clrs_plan* plan);

/* The kernels that a plan may launch, for logs: names and options can change in any release. The
 * strings live as long as the plan, and are NULL past the last kernel. */
CLRS_API size_t clrs_plan_kernel_count(const clrs_plan* plan);
CLRS_API const char* clrs_plan_kernel_name(const clrs_plan* plan, size_t index);
CLRS_API const char* clrs_plan_kernel_options(const clrs_plan* plan, size_t index);

/* ---- Running ------------------------------------------------------------------------------- */

/* A memory object and the place of element [0, 0, ...] in it. It never grows. */
typedef struct clrs_memory {
    cl_mem object;
    uint64_t offset;             /* buffer: bytes, a multiple of the element size */
    uint32_t origin_x, origin_y; /* image: texels */
} clrs_memory;

typedef struct clrs_bindings {
    size_t struct_size;
    clrs_memory source;
    clrs_memory destination;
    clrs_memory coordinates;
    clrs_memory scratch; /* a read-write buffer, at a multiple of 4; one for each in flight */
} clrs_bindings;

CLRS_API void clrs_bindings_init(clrs_bindings* bindings, size_t struct_size);

/* Launches a plan, with a wait list and an optional event as in OpenCL's own calls. It never
 * compiles, allocates device memory, flushes or waits. Tensors may share a buffer if what is
 * written overlaps nothing else; an image cannot be both read and written. The event is yours to
 * release, and is the last kernel's. After a driver failure an earlier kernel may be queued: finish
 * the queue before you reuse the scratch. */
CLRS_API clrs_status clrs_enqueue(const clrs_plan* plan, cl_command_queue queue,
                                  const clrs_bindings* bindings, cl_uint wait_count,
                                  const cl_event* wait_list, cl_event* event, clrs_error* error);

/* Each tensor is a block of `bytes`, with element [0, 0, ...] at `offset` in it and aligned to its
 * size. An image is its texels row after row, as clrs_tensor_extent measures them. */
typedef struct clrs_host_bindings {
    size_t struct_size;
    const void* source;
    size_t source_bytes, source_offset;
    void* destination;
    size_t destination_bytes, destination_offset;
    const void* coordinates;
    size_t coordinates_bytes, coordinates_offset;
} clrs_host_bindings;

CLRS_API void clrs_host_bindings_init(clrs_host_bindings* bindings, size_t struct_size);

/* Runs a plan on host memory and waits for it, on a queue that is not ordered with yours. On
 * unified memory the library copies no buffer. During the call nothing else may write between the
 * destination's first byte and its last. */
CLRS_API clrs_status clrs_run(const clrs_plan* plan, const clrs_host_bindings* bindings,
                              clrs_error* error);

/* ---- Kernel cache -------------------------------------------------------------------------- */

/* Counters run from the runtime's creation; sizes are as they stand. */
typedef struct clrs_cache_info {
    size_t struct_size;
    const char* directory; /* lives as long as the runtime; NULL if the cache is in memory only */
    uint64_t compiled;     /* programs built from source */
    uint64_t loaded;       /* programs built from a stored binary */
    uint64_t rejected;     /* entries that were damaged, or that the driver refused */
    uint64_t stale;        /* entries of a kernel or driver that has since changed */
    uint64_t evicted;
    double compile_seconds;
    uint64_t memory_entries, memory_bytes;
    uint64_t disk_entries, disk_bytes;
} clrs_cache_info;

/* Counting the disk's entries lists the cache folder. */
CLRS_API clrs_status clrs_cache_get_info(const clrs_runtime* runtime, clrs_cache_info* info,
                                         size_t struct_size, clrs_error* error);

/* Empties the memory cache and removes the cache's own files. Live plans keep their programs. */
CLRS_API clrs_status clrs_cache_clear(clrs_runtime* runtime, clrs_error* error);

/* Packs all that the cache holds into a bundle, which the caller frees with clrs_bundle_free. */
CLRS_API clrs_status clrs_cache_export(clrs_runtime* runtime, void** bundle, size_t* bytes,
                                       clrs_error* error);
CLRS_API void clrs_bundle_free(void* bundle);

/* Adds a bundle's entries for this device. A bundle is code: trust it as you trust your app. */
CLRS_API clrs_status clrs_cache_import(clrs_runtime* runtime, const void* bundle, size_t bytes,
                                       clrs_error* error);

/* ---- Tuning -------------------------------------------------------------------------------- */

/* The library's, and valid during the callback. */
typedef struct clrs_tune_progress {
    size_t struct_size;
    size_t plan_index;
    double fraction; /* of the whole call; it never falls, and ends at 1 */
    /* One enqueue of that plan, before the call and now. Both are 0 if it has not been timed. */
    double default_seconds, best_seconds;
} clrs_tune_progress;

/* Called on the caller's thread, for each plan that a trial bears on and at last for every plan.
 * It must not call the library. Returning non-zero stops the tuning, and all further calls. */
typedef int32_t (*clrs_tune_callback)(void* user, const clrs_tune_progress* progress);

typedef struct clrs_tune_options {
    size_t struct_size;
    clrs_tune_callback progress;
    void* progress_user;
    double seconds; /* compiling counts; the trial under way is finished */
} clrs_tune_options;

CLRS_API void clrs_tune_options_init(clrs_tune_options* options, size_t struct_size);

/* Times other launch shapes for `count` plans of the runtime's context and device, and keeps in
 * the cache those that are faster and change no result. A winner serves every later plan with that
 * kind of launch; existing plans do not change, so plan again and read the scratch size again.
 *
 * It finishes `queue`, blocks, and overwrites the destinations. Inputs must hold realistic data.
 * It allocates its own scratch, and one more destination at a time. Stopping or running out of
 * time is CLRS_OK, and keeps the winners so far. `options` may be NULL. */
CLRS_API clrs_status clrs_tune(clrs_runtime* runtime, cl_command_queue queue, size_t count,
                               const clrs_plan* const* plans, const clrs_bindings* const* bindings,
                               const clrs_tune_options* options, clrs_error* error);

#ifdef __cplusplus
}
#endif

#endif
