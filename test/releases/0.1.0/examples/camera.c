/* A camera's frame to a detector's input in one call, in C99: 8-bit BGR with padded rows in,
 * letterboxed and normalised planar RGB floats out. */
#include <clresample/clresample.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, ROW_BYTES = 4096, SIDE = 640 };

static uint8_t frame[HEIGHT][ROW_BYTES];
static float input[3][SIDE][SIDE];
static clrs_error error;

static void check(clrs_status status) {
    if (status != CLRS_OK) {
        fprintf(stderr, "%s: %s\n", clrs_status_name(status), error.message);
        exit(1);
    }
}

static clrs_plan* plan_preprocessing(clrs_runtime* runtime) {
    static const int32_t rgb_from_bgr[] = {2, 1, 0};
    static const float mean[] = {123.675f, 116.28f, 103.53f};
    static const float deviation[] = {58.395f, 57.12f, 57.375f};

    clrs_tensor source;
    check(clrs_tensor_init(&source, sizeof source, CLRS_U8, CLRS_LAYOUT_NHWC, 4,
                           (int64_t[]){1, 3, HEIGHT, WIDTH}, &error));
    source.strides[2] = ROW_BYTES;

    clrs_resize resize;
    int64_t shape[4];
    check(clrs_resize_init(&resize, sizeof resize, CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR, 0,
                           CLRS_AXES_2D, &error));
    check(clrs_resize_to_sizes(&resize, &source, CLRS_AXES_2D, (int64_t[]){SIDE, SIDE},
                               CLRS_FIT_LETTERBOX, shape, &error));
    resize.fill = 114;
    resize.channel_count = 3;
    resize.channel_order = rgb_from_bgr;
    resize.mean = mean;
    resize.deviation = deviation;

    clrs_tensor destination;
    check(clrs_tensor_init(&destination, sizeof destination, CLRS_F32, CLRS_LAYOUT_NCHW, 4, shape,
                           &error));
    clrs_plan* plan = NULL;
    check(clrs_resize_plan(runtime, &resize, &source, &destination, &plan, &error));
    return plan;
}

static void capture_a_red_frame(void) {
    for (int y = 0; y < HEIGHT; ++y) {
        for (int x = 0; x < WIDTH; ++x) {
            frame[y][3 * x + 2] = 255;
        }
    }
}

static void print_pixel(const char* name, int y, int x) {
    printf("%s: %.2f %.2f %.2f\n", name, input[0][y][x], input[1][y][x], input[2][y][x]);
}

int main(void) {
    clrs_runtime* runtime = NULL;
    check(clrs_runtime_open(NULL, NULL, &runtime, &error));
    clrs_plan* plan = plan_preprocessing(runtime);

    clrs_host_bindings bindings;
    clrs_host_bindings_init(&bindings, sizeof bindings);
    bindings.source = frame;
    bindings.source_bytes = sizeof frame;
    bindings.destination = input;
    bindings.destination_bytes = sizeof input;

    /* An app plans once, and repeats these two lines. */
    capture_a_red_frame();
    check(clrs_run(plan, &bindings, &error));

    print_pixel("border", 0, 0);
    print_pixel("centre", SIDE / 2, SIDE / 2);
    clrs_plan_release(plan);
    clrs_runtime_release(runtime);
    return 0;
}
