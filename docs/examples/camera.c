/* What an Android app does with each frame, in C99: the planes of a sideways YUV_420_888 image go
 * in, a segmentation model's int8 input comes out, and the model's scores come back as labels. */
#include <clresample/clresample.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 640, HEIGHT = 480, SIDE = 256, SCORE_SIDE = 32, CLASSES = 3 };

/* As AImage_getPlaneData, AImage_getPlaneRowStride and AImage_getPlanePixelStride give it. */
typedef struct {
    const uint8_t* data;
    size_t bytes;
    int row_stride, pixel_stride;
} Plane;

static int8_t input[SIDE][SIDE][3];
static float scores[SCORE_SIDE][SCORE_SIDE][CLASSES];
static uint8_t labels[SIDE][SIDE];
static clrs_error error;

static void check(clrs_status status) {
    if (status != CLRS_OK) {
        fprintf(stderr, "%s: %s\n", clrs_status_name(status), error.message);
        exit(1);
    }
}

static clrs_tensor describe_image(const Plane planes[3]) {
    clrs_tensor frame;
    check(clrs_tensor_init_frame(&frame, sizeof frame, CLRS_PIXELS_I420, CLRS_BUFFER, WIDTH, HEIGHT,
                                 0, &error));
    frame.yuv_full_range = 1;
    for (int k = 0; k < 3; ++k) {
        frame.planes[k] = (clrs_plane){0, planes[k].pixel_stride, planes[k].row_stride, 0};
    }
    return frame;
}

/* The model wants value / 127.5 - 1, with a scale of 1 / 128 and a zero point of 0. */
static clrs_resize describe_preprocessing(const clrs_tensor* frame, int sensor_degrees) {
    static const float mean[] = {127.5f, 127.5f, 127.5f};
    static const float deviation[] = {127.5f / 128, 127.5f / 128, 127.5f / 128};
    clrs_resize resize;
    int64_t shape[4];
    check(clrs_resize_init(&resize, sizeof resize, CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR, 0,
                           CLRS_AXES_2D, &error));
    resize.rotation = sensor_degrees;
    check(clrs_resize_to_sizes(&resize, frame, CLRS_AXES_2D, (int64_t[]){SIDE, SIDE},
                               CLRS_FIT_LETTERBOX, shape, &error));
    resize.fill = 114;
    resize.channel_count = 3;
    resize.mean = mean;
    resize.deviation = deviation;
    return resize;
}

/* For a GPU delegate's f16 image, the type is CLRS_F16 and the layout CLRS_LAYOUT_LITERT_TEXTURE,
 * and clrs_resize_enqueue takes the place of clrs_resize_run. */
static clrs_tensor square(clrs_type type, int64_t channels, int64_t side) {
    clrs_tensor tensor;
    check(clrs_tensor_init(&tensor, sizeof tensor, type, CLRS_LAYOUT_NHWC, 4,
                           (int64_t[]){1, channels, side, side}, &error));
    return tensor;
}

static clrs_host_bindings bind(const void* from, size_t from_bytes, void* to, size_t to_bytes) {
    clrs_host_bindings bindings;
    clrs_host_bindings_init(&bindings, sizeof bindings);
    bindings.source = from;
    bindings.source_bytes = from_bytes;
    bindings.destination = to;
    bindings.destination_bytes = to_bytes;
    return bindings;
}

/* In place of a real one: a class for each colour. */
static void run_model(void) {
    enum { STRIDE = SIDE / SCORE_SIDE };
    for (int y = 0; y < SCORE_SIDE; ++y) {
        for (int x = 0; x < SCORE_SIDE; ++x) {
            for (int c = 0; c < CLASSES; ++c) {
                scores[y][x][c] = input[y * STRIDE][x * STRIDE][c];
            }
        }
    }
}

static void find_labels(clrs_runtime* runtime) {
    const clrs_tensor from = square(CLRS_F32, CLASSES, SCORE_SIDE);
    const clrs_tensor to = square(CLRS_U8, 1, SIDE);
    clrs_resize resize;
    check(clrs_resize_init(&resize, sizeof resize, CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, 0,
                           CLRS_AXES_2D, &error));
    resize.argmax = 1;
    const clrs_host_bindings bindings = bind(scores, sizeof scores, labels, sizeof labels);
    check(clrs_resize_run(runtime, &resize, &from, &to, &bindings, &error));
}

static void on_image(clrs_runtime* runtime, const Plane planes[3], int sensor_degrees) {
    const clrs_tensor frame = describe_image(planes);
    const clrs_tensor tensor = square(CLRS_I8, 3, SIDE);
    const clrs_resize resize = describe_preprocessing(&frame, sensor_degrees);
    clrs_host_bindings bindings = bind(planes[0].data, planes[0].bytes, input, sizeof input);
    bindings.u = planes[1].data;
    bindings.u_bytes = planes[1].bytes;
    bindings.v = planes[2].data;
    bindings.v_bytes = planes[2].bytes;
    check(clrs_resize_run(runtime, &resize, &frame, &tensor, &bindings, &error));
    run_model();
    find_labels(runtime);

    float point[] = {128, 192};
    check(clrs_resize_map_points(&resize, &frame, &tensor, 1, point, &error));
    printf("input: %d %d %d\n", input[192][128][0], input[192][128][1], input[192][128][2]);
    printf("label %d at %.0f, %.0f of the frame\n", labels[192][128], point[0], point[1]);
}

int main(void) {
    /* A blue picture. V and U alternate in one buffer, whose last row has no padding. */
    enum { ROW_BYTES = 704, CHROMA_BYTES = (HEIGHT / 2 - 1) * ROW_BYTES + WIDTH };
    static uint8_t luma[HEIGHT * ROW_BYTES];
    static uint8_t chroma[CHROMA_BYTES];
    memset(luma, 29, sizeof luma);
    for (int i = 0; i < CHROMA_BYTES; ++i) {
        chroma[i] = i % 2 == 0 ? 107 : 255;
    }
    const Plane planes[] = {{luma, sizeof luma, ROW_BYTES, 1},
                            {chroma + 1, CHROMA_BYTES - 1, ROW_BYTES, 2},
                            {chroma, CHROMA_BYTES - 1, ROW_BYTES, 2}};

    clrs_runtime* runtime = NULL;
    check(clrs_runtime_open(NULL, NULL, &runtime, &error));
    on_image(runtime, planes, 90);
    clrs_runtime_release(runtime);
    return 0;
}
