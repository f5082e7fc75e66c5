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
#define CLRS_VERSION_MINOR 2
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
    CLRS_INTERNAL_ERROR = 8,
    CLRS_NOT_READY = 9 /* a program is needed that the request's `compile` does not allow */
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
    const char* cache_dir;       /* UTF-8. NULL: CLRESAMPLE_CACHE_DIR, else the user's caches */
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
    CLRS_I16 = 6,
    /* These are only copied: nearest, with the same type on both sides. */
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

/* A camera frame acts as an RGB picture of N, 3, H, W. Chroma is repeated, and rounded up at odd
 * sizes. Each pixel is converted and clipped before it is blended: to u8, or from P010 to u16. */
typedef int32_t clrs_pixel_format;
enum {
    CLRS_PIXELS_NONE = 0, /* not a frame */
    CLRS_PIXELS_NV12 = 1,
    CLRS_PIXELS_NV21 = 2,
    CLRS_PIXELS_I420 = 3, /* with planes of your own, any 8-bit 4:2:0 such as YUV_420_888 */
    CLRS_PIXELS_YV12 = 4,
    CLRS_PIXELS_YUYV = 5,
    CLRS_PIXELS_UYVY = 6,
    CLRS_PIXELS_P010 = 7,
    CLRS_PIXELS_RGBA = 8, /* these two have one plane, and their alpha is not read */
    CLRS_PIXELS_BGRA = 9
};

typedef int32_t clrs_yuv_matrix;
enum { CLRS_YUV_BT601 = 0, CLRS_YUV_BT709 = 1, CLRS_YUV_BT2020 = 2 };

/* Whose rounding. The last two take 8 bits, and OpenCV only BT.601 in limited range. */
typedef int32_t clrs_yuv_arithmetic;
enum { CLRS_YUV_EXACT = 32, CLRS_YUV_OPENCV = 33, CLRS_YUV_LIBYUV = 34 };

/* In bytes. `offset` leads from the plane's binding to its first sample, which in an image lies in
 * the first row. An image counts as its texels row after row: it is CL_R where `pixel_stride` is
 * one sample, and else CL_RG. It never grows. */
typedef struct clrs_plane {
    int64_t offset, pixel_stride, row_stride, batch_stride;
} clrs_plane;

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

    /* Of a frame, whose planes take the place of the strides, the steps and the channel order. */
    clrs_pixel_format pixel_format;
    clrs_yuv_matrix yuv_matrix;
    int32_t yuv_full_range;
    clrs_yuv_arithmetic yuv_arithmetic;
    clrs_plane planes[3]; /* Y, U, V */
} clrs_tensor;

/* The shape stays N, C, [D,] H, W for NHWC too. A dense grid, flow field or stack of matrices is
 * CLRS_LAYOUT_NCHW. In the formulas, s is the slice c / 4 and S the number of slices.
 * MNN's and TNN's images of rank 3 are N, C, H with W = 1. CLRS_LAYOUT_TVM_TEXTURE is the scope
 * "global.texture" of TVM 0.8 to 0.22. From 0.23 TVM's textures are image2d_array, which this
 * library does not take. */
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

/* One frame in BT.601, limited range and exact arithmetic. `row_stride` is the first plane's, in
 * bytes, or 0 for no padding. In a buffer the planes follow each other; as images each starts its
 * own, and interleaved ones share. Change `planes`, or the batch in `shape`, to match your memory.
 */
CLRS_API clrs_status clrs_tensor_init_frame(clrs_tensor* tensor, size_t struct_size,
                                            clrs_pixel_format format, clrs_storage storage,
                                            int64_t width, int64_t height, int64_t row_stride,
                                            clrs_error* error);

/* The least memory that holds a tensor: a frame's planes in one buffer, or its first image.
 * It never grows. */
typedef struct clrs_extent {
    uint64_t bytes;         /* for an image, of its texels row after row */
    uint64_t offset;        /* of element [0, 0, ...] in them: 0 unless a stride is negative */
    uint64_t width, height; /* of an image; 0 for a buffer */
} clrs_extent;

CLRS_API clrs_status clrs_tensor_extent(const clrs_tensor* tensor, clrs_extent* extent,
                                        clrs_error* error);

/* ---- Choosing programs --------------------------------------------------------------------- */

/* A plain program is small, builds anywhere, and serves every shape of its kind. A tuned one is
 * specialised further. Both pick the same pixels and give the same results in 8-bit arithmetic;
 * other results differ by float rounding at most. */
typedef int32_t clrs_tier;
enum {
    /* Tuned on NVIDIA and on CPUs, plain on other devices, unless clrs_tune has found otherwise.
     * Plain also stands in for a tuned program that the driver refuses or that is not ready. */
    CLRS_TIER_AUTO = 0,
    CLRS_TIER_PLAIN = 1,
    CLRS_TIER_TUNED = 2 /* or plain, on Mesa and where the library has no tuned kernel */
};

/* What planning may compile. It may always load a binary from the cache. */
typedef int32_t clrs_compile;
enum { CLRS_COMPILE_ANY = 0, CLRS_COMPILE_PLAIN = 1, CLRS_COMPILE_NEVER = 2 };

/* ---- Resize -------------------------------------------------------------------------------- */

typedef int32_t clrs_framework;
enum {
    CLRS_LIKE_EXACT = 0,
    CLRS_LIKE_ONNXRUNTIME = 1,
    CLRS_LIKE_TORCH = 2,
    CLRS_LIKE_TFLITE = 3,
    CLRS_LIKE_GGML = 4,
    CLRS_LIKE_MNN = 5,
    CLRS_LIKE_OPENCV = 6, /* 4.x */
    CLRS_LIKE_PILLOW = 7, /* 12.x */
    CLRS_LIKE_OPENCV5 = 8,
    CLRS_LIKE_PILLOW13 = 9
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
    CLRS_MODE_AREA = 22,
    CLRS_MODE_HAMMING = 23,
    CLRS_MODE_MITCHELL = 24,
    CLRS_MODE_LINEAR_EXACT = 25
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
    CLRS_FILTER_POOL = 7, /* every pixel that the cell touches weighs the same */
    CLRS_FILTER_HAMMING = 8,
    CLRS_FILTER_MITCHELL = 9, /* B = C = 1/3; it softens an axis that keeps its length too */
    /* Linear, with weights of as many bits as an integer source has, and ties rounded up. */
    CLRS_FILTER_LINEAR_EXACT = 10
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
    CLRS_MAP_STEP_OFFSET = 8,          /* i * step + offset */
    /* Half-pixel, within a roi that counts pixels from the source's edge: Pillow's `box`. Taps
     * reach outside it. The scale is ignored. */
    CLRS_MAP_BOX = 9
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

/* Turn, crop, resize, place, reorder channels, normalise and take the argmax, in that order. Arrays
 * are indexed by axis. Any axis may be resized; at most three may blend pixels. Planning copies all
 * that it needs. */
typedef struct clrs_resize {
    size_t struct_size;

    clrs_filter filter[CLRS_MAX_RANK];
    clrs_map map[CLRS_MAX_RANK];
    clrs_rounding rounding[CLRS_MAX_RANK];
    int32_t has_scale[CLRS_MAX_RANK]; /* 0: the scale is o / n */
    double scale[CLRS_MAX_RANK];
    double step[CLRS_MAX_RANK];
    double offset[CLRS_MAX_RANK];
    /* With CLRS_MAP_CROP, 0 is the first pixel's centre and 1 the last's. */
    double roi_start[CLRS_MAX_RANK];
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

    /* Each is NULL or holds `channel_count` values, one for each channel of the destination, or
     * with `argmax` for each score. */
    int64_t channel_count;
    const int32_t* channel_order; /* the source channel that each one takes */
    const float* channel_fill;    /* replaces `fill` */
    const float* mean;            /* (value - mean) / deviation, in the source's units */
    const float* deviation;

    clrs_tier tier;
    clrs_compile compile;

    /* The source's last two axes are turned clockwise by 0, 90, 180 or 270 degrees, and then
     * mirrored left to right. All other fields speak of that upright picture. */
    int32_t rotation;
    int32_t mirror;
    /* The destination has one channel, of u8, u16 or i32: the index of the largest one along
     * `channel_axis`. The first of a tie wins, and a NaN beats all. */
    int32_t argmax;
    int32_t reserved; /* 0 */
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
    CLRS_FIT_CROP = 4,        /* covers the shape, centred, and the rest is cut off */
    CLRS_FIT_LEAST_CHANGE = 5 /* the shape gives way to whichever axis's scale is nearest 1 */
};

/* Optional: these two work out the destination's `shape` (one length for each axis of `source`)
 * and set the scale and target fields to match. `sizes` and `scales` hold one value for each axis
 * in `axes`, lowest first. Lengths round as in the framework that `arithmetic` names. Set the
 * source's window, `rotation` and `argmax` first. */
CLRS_API clrs_status clrs_resize_to_sizes(clrs_resize* resize, const clrs_tensor* source,
                                          uint32_t axes, const int64_t* sizes, clrs_fit fit,
                                          int64_t* shape, clrs_error* error);
CLRS_API clrs_status clrs_resize_by_scales(clrs_resize* resize, const clrs_tensor* source,
                                           uint32_t axes, const double* scales, int64_t* shape,
                                           clrs_error* error);

/* Whose rules round a picture's lengths and place its crop or letterbox. The values start at 32 so
 * that a clrs_framework is refused in their place. */
typedef int32_t clrs_geometry_rules;
enum {
    CLRS_GEOMETRY_TORCHVISION = 32,
    CLRS_GEOMETRY_TRANSFORMERS = 33,
    CLRS_GEOMETRY_ULTRALYTICS = 34
};

/* The size that a model's preprocessor asks for. A field that is 0 is not used. */
typedef struct clrs_geometry {
    size_t struct_size;
    clrs_geometry_rules rules;
    clrs_fit fit; /* to `height` and `width` */
    int64_t height, width;
    /* The shorter side's new length, unless the longer side's would then pass `longest_edge`. It
     * stands alone, or comes before CLRS_FIT_CROP, which fills what the picture does not cover. */
    int64_t shortest_edge, longest_edge;
    /* transformers rounds the new lengths to it. Ultralytics takes it off a letterbox's bars as
     * often as it fits. */
    int64_t multiple;
    /* transformers, with no size or edge: the picture is scaled only to come within these. */
    int64_t min_pixels, max_pixels;
} clrs_geometry;

CLRS_API void clrs_geometry_init(clrs_geometry* geometry, size_t struct_size,
                                 clrs_geometry_rules rules);

/* clrs_resize_to_sizes as a model's preprocessor does it. `axes` names two: height, then width. */
CLRS_API clrs_status clrs_resize_to_geometry(clrs_resize* resize, const clrs_tensor* source,
                                             uint32_t axes, const clrs_geometry* geometry,
                                             int64_t* shape, clrs_error* error);

/* Takes `count` points, x then y, from the destination back to the source, through the fit, the
 * crop and the turn of the last two axes. Points are measured from the outer corner: the first
 * pixel spans 0 to 1. Those on a letterbox's bars come out beyond the source. For a box, map two
 * opposite corners and sort them. */
CLRS_API clrs_status clrs_resize_map_points(const clrs_resize* resize, const clrs_tensor* source,
                                            const clrs_tensor* destination, size_t count,
                                            float* points, clrs_error* error);

/* ---- Grid sample, warps and boxes ---------------------------------------------------------- */

/* What the coordinates tensor holds. Its batch is the destination's, or 1 to share it. So is the
 * source's, unless boxes come with batch indices. x comes first, and every form leads from a
 * destination pixel to a place in the source. */
typedef int32_t clrs_warp;
enum {
    CLRS_WARP_GRID = 0,          /* N, [D,] H, W, 2|3: -1 to 1 spans the source */
    CLRS_WARP_FLOW = 1,          /* the same shape: pixels, added to the pixel's own position */
    CLRS_WARP_AFFINE = 2,        /* N, 2, 3 or N, 3, 4: affine_grid's theta */
    CLRS_WARP_AFFINE_PIXELS = 3, /* the same shape in pixels: OpenCV's WARP_INVERSE_MAP */
    CLRS_WARP_PERSPECTIVE = 4,   /* N, 3, 3, likewise */
    /* Boxes are N, 4, or N, 5 with the index of a source's batch item first. */
    CLRS_WARP_ROI_ALIGN = 5,      /* x1, y1, x2, y2, as in torchvision and ONNX */
    CLRS_WARP_CROP_AND_RESIZE = 6 /* y1, x1, y2, x2 from 0 to 1, as in TensorFlow */
};

typedef int32_t clrs_padding;
enum {
    CLRS_PADDING_ZEROS = 0,
    CLRS_PADDING_BORDER = 1,
    CLRS_PADDING_REFLECTION = 2,
    CLRS_PADDING_WRAP = 3
};

/* The maximum is the largest sample, or in ONNX Runtime's arithmetic the largest weighted tap. */
typedef int32_t clrs_pool;
enum { CLRS_POOL_AVERAGE = 0, CLRS_POOL_MAX = 1 };

/* Sample, reorder channels and normalise. Source and destination are N, C, [D,] H, W. Coordinates
 * are f32 or f16. Planning copies all that it needs. */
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
    clrs_tier tier;
    clrs_compile compile;

    int32_t antialias; /* with matrices: averages as many samples as an output covers pixels */
    /* With boxes of N, 4: the size of the integers in the bindings' `batch_indices`, 4 or 8. With 0
     * there are none. */
    int32_t batch_index_bytes;

    /* Of CLRS_WARP_ROI_ALIGN. */
    double spatial_scale;
    int32_t sampling_ratio; /* samples along each side of a bin; 0: its length, rounded up */
    int32_t aligned;        /* ONNX's half_pixel; 0 is its output_half_pixel */
    clrs_pool pool;

    /* As in clrs_resize. */
    int64_t channel_count;
    const int32_t* channel_order;
    const float* channel_fill;
    const float* mean;
    const float* deviation;
} clrs_sample;

/* Initialises `sample` for CLRS_WARP_GRID, or refuses what the framework lacks. */
CLRS_API clrs_status clrs_sample_init(clrs_sample* sample, size_t struct_size, clrs_framework like,
                                      clrs_mode mode, clrs_padding padding, uint32_t flags,
                                      clrs_error* error);

/* These make the matrix that fills a destination of `width` by `height` with a region of the
 * source. Regions are measured from the source's outer corner: its first pixel spans 0 to 1.
 *
 * For CLRS_WARP_PERSPECTIVE. `corners` holds x and y of the points that become the top left, top
 * right, bottom right and bottom left. */
CLRS_API clrs_status clrs_matrix_from_corners(const double corners[8], int64_t width,
                                              int64_t height, float matrix[9], clrs_error* error);
/* For CLRS_WARP_AFFINE_PIXELS. `box` holds the centre's x and y, the width, the height, and the
 * radians by which the box is turned clockwise. */
CLRS_API clrs_status clrs_matrix_from_rotated_box(const double box[5], int64_t width,
                                                  int64_t height, float matrix[6],
                                                  clrs_error* error);

/* ---- Plans --------------------------------------------------------------------------------- */

/* An operation with its tables built and its kernels compiled. It is immutable. */
typedef struct clrs_plan clrs_plan;

/* Planning may compile for seconds, allocates device memory, and waits on a queue of its own. Each
 * `supports` call returns what its `plan` call would refuse with, but for driver failures and
 * CLRS_NOT_READY. It builds the tables but compiles nothing. */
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

/* Writes the grid that CLRS_WARP_AFFINE samples at. Of `sample` it reads `align_corners`,
 * `arithmetic` and `compile`. Bind the matrices as `coordinates` and the grid as `destination`. */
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
/* CLRS_TIER_PLAIN or CLRS_TIER_TUNED; CLRS_TIER_AUTO past the last kernel. */
CLRS_API clrs_tier clrs_plan_kernel_tier(const clrs_plan* plan, size_t index);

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

    clrs_memory batch_indices; /* a dense buffer, if the clrs_sample has `batch_index_bytes` */
    /* A plan that samples by matrices or boxes then makes only the destination's first `count`
     * batch items, and buffers other than the source need hold no more. clrs_tune ignores these. */
    int32_t has_count, count;

    /* A frame's chroma planes. Without an object, `u` is `source` and `v` is `u`, unless that is a
     * CL_R image. The planes' offsets count from these, so change them when you bind your own. */
    clrs_memory u, v;
} clrs_bindings;

CLRS_API void clrs_bindings_init(clrs_bindings* bindings, size_t struct_size);

/* Launches a plan, with a wait list and an optional event as in OpenCL's own calls. It never
 * compiles, allocates device memory, flushes or waits. Tensors may share a buffer if what is
 * written overlaps nothing else; an image cannot be both read and written. The event is yours to
 * release, and is the last command's. After a driver failure an earlier kernel may be queued:
 * finish the queue before you reuse the scratch.
 * On a CPU, a plan holds copies of its images, or maps yours. A run that may overlap the one before
 * it, on another queue or an out-of-order one, does allocate copies of its own. */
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
    const void* batch_indices;
    size_t batch_indices_bytes, batch_indices_offset;
    int32_t has_count, count;
    const void* u;
    size_t u_bytes;
    const void* v;
    size_t v_bytes;
} clrs_host_bindings;

CLRS_API void clrs_host_bindings_init(clrs_host_bindings* bindings, size_t struct_size);

/* Runs a plan on host memory and waits for it, on a queue that is not ordered with yours. On
 * unified memory it lends buffers to the driver, which may still copy them. During the call nothing
 * else may write between the destination's first byte and its last. */
CLRS_API clrs_status clrs_run(const clrs_plan* plan, const clrs_host_bindings* bindings,
                              clrs_error* error);

/* ---- Shapes that change -------------------------------------------------------------------- */

/* Compiles or loads the plain programs for the request's kind, whatever its `tier` and `compile`.
 * Requests that differ from it only in lengths, strides, scales, windows and the channels' values
 * then plan with CLRS_COMPILE_NEVER, here or wherever this cache's bundle is imported. The tensors
 * may have any sizes that are not empty. Those of 2^31 elements or more are a kind of their own. */
CLRS_API clrs_status clrs_resize_prepare(clrs_runtime* runtime, const clrs_resize* resize,
                                         const clrs_tensor* source, const clrs_tensor* destination,
                                         clrs_error* error);
CLRS_API clrs_status clrs_sample_prepare(clrs_runtime* runtime, const clrs_sample* sample,
                                         const clrs_tensor* source, const clrs_tensor* coordinates,
                                         const clrs_tensor* destination, clrs_error* error);
CLRS_API clrs_status clrs_affine_grid_prepare(clrs_runtime* runtime, const clrs_sample* sample,
                                              const clrs_tensor* matrices, const clrs_tensor* grid,
                                              clrs_error* error);

/* Planning and clrs_enqueue in one call. The runtime keeps the plans that were used last, and
 * replaces a plain stand-in once any thread has compiled the tuned program. `bindings.scratch` is
 * not used: the few plans that need scratch get it allocated. */
CLRS_API clrs_status clrs_resize_enqueue(clrs_runtime* runtime, const clrs_resize* resize,
                                         const clrs_tensor* source, const clrs_tensor* destination,
                                         cl_command_queue queue, const clrs_bindings* bindings,
                                         cl_uint wait_count, const cl_event* wait_list,
                                         cl_event* event, clrs_error* error);
CLRS_API clrs_status clrs_sample_enqueue(clrs_runtime* runtime, const clrs_sample* sample,
                                         const clrs_tensor* source, const clrs_tensor* coordinates,
                                         const clrs_tensor* destination, cl_command_queue queue,
                                         const clrs_bindings* bindings, cl_uint wait_count,
                                         const cl_event* wait_list, cl_event* event,
                                         clrs_error* error);
CLRS_API clrs_status clrs_affine_grid_enqueue(clrs_runtime* runtime, const clrs_sample* sample,
                                              const clrs_tensor* matrices, const clrs_tensor* grid,
                                              cl_command_queue queue, const clrs_bindings* bindings,
                                              cl_uint wait_count, const cl_event* wait_list,
                                              cl_event* event, clrs_error* error);

/* The same for clrs_run. */
CLRS_API clrs_status clrs_resize_run(clrs_runtime* runtime, const clrs_resize* resize,
                                     const clrs_tensor* source, const clrs_tensor* destination,
                                     const clrs_host_bindings* bindings, clrs_error* error);
CLRS_API clrs_status clrs_sample_run(clrs_runtime* runtime, const clrs_sample* sample,
                                     const clrs_tensor* source, const clrs_tensor* coordinates,
                                     const clrs_tensor* destination,
                                     const clrs_host_bindings* bindings, clrs_error* error);
CLRS_API clrs_status clrs_affine_grid_run(clrs_runtime* runtime, const clrs_sample* sample,
                                          const clrs_tensor* matrices, const clrs_tensor* grid,
                                          const clrs_host_bindings* bindings, clrs_error* error);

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
    uint64_t plans_made, plans_held; /* by the calls that run without a plan */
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

/* Times the other tier and other launch shapes for `count` plans of the runtime's context and
 * device, and keeps in the cache those that are faster. Only a change of tier changes a result, by
 * float rounding. A winner serves every later plan with that kind of launch; existing plans do not
 * change, so plan again and read the scratch size again.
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
