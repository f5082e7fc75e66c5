// A camera frame gives what converting it and then resizing does.
#include "reference/frames.hpp"
#include "ops/draw.hpp"
#include "ops/host_values.hpp"

#include <cmath>

namespace frames_test {

using namespace cases;
using clresample::Tensor;

namespace {

// Its last row ends at its last sample.
Bytes random_bytes(const Tensor& frame, Draw& draw) {
    Bytes bytes(frame.extent().bytes);
    std::generate(bytes.begin(), bytes.end(), [&] { return draw.between(0, 255); });
    return bytes;
}

Values converted(const Tensor& frame, const Bytes& bytes) {
    const int64_t width = frame.shape[3];
    const int64_t pixels = frame.shape[2] * width;
    Values rgb(frame.shape[0] * 3 * pixels);
    for (int64_t i = 0; i < frame.shape[0] * pixels; ++i) {
        const auto sample = [&](int plane) {
            const int64_t at =
                reference::sample_position(frame, plane, i / pixels, i % pixels / width, i % width);
            return bytes.at(at) + (frame.type == CLRS_U16 ? 256 * bytes.at(at + 1) : 0);
        };
        const auto colour = reference::rgb_of(frame, sample(0), sample(1), sample(2));
        for (int c = 0; c < 3; ++c) {
            rgb[(i / pixels * 3 + c) * pixels + i % pixels] = colour.at(c);
        }
    }
    return rgb;
}

Shape shape_of(const Tensor& tensor) {
    return {tensor.shape, tensor.shape + tensor.rank};
}

Tensor like_opencv(Tensor frame) {
    frame.yuv_arithmetic = CLRS_YUV_OPENCV;
    return frame;
}

const Resize opencv_linear(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR);

Values as_pixels(const Tensor& frame, const Bytes& bytes, int64_t height, int64_t width) {
    return resized<uint8_t>(opencv_linear, frame, bytes, {CLRS_U8, {1, 3, height, width}, nhwc});
}

}  // namespace

TEST_CASE("known frames give known colours", "[frames][resize]") {
    const auto frame = [](clrs_pixel_format format, int64_t width, int64_t height) {
        return like_opencv(Tensor::frame(format, width, height));
    };
    const Values row{254, 0, 0, 254, 0, 0, 0, 255, 1, 0, 255, 1};
    const auto [format, bytes] = GENERATE(table<int32_t, Bytes>(
        {{CLRS_PIXELS_NV12, {81, 81, 145, 145, 90, 240, 54, 34}},
         {CLRS_PIXELS_NV21, {81, 81, 145, 145, 240, 90, 34, 54}},
         {CLRS_PIXELS_I420, {81, 81, 145, 145, 90, 54, 240, 34}},
         {CLRS_PIXELS_YV12, {81, 81, 145, 145, 240, 34, 90, 54}},
         {CLRS_PIXELS_YUYV, {81, 90, 81, 240, 145, 54, 145, 34}},
         {CLRS_PIXELS_UYVY, {90, 81, 240, 81, 54, 145, 34, 145}},
         {CLRS_PIXELS_RGBA, {254, 0, 0, 9, 254, 0, 0, 9, 0, 255, 1, 9, 0, 255, 1, 9}},
         {CLRS_PIXELS_BGRA, {0, 0, 254, 9, 0, 0, 254, 9, 1, 255, 0, 9, 1, 255, 0, 9}}}));
    CAPTURE(format);
    CHECK(as_pixels(frame(format, 4, 1), bytes, 1, 4) == row);
}

TEST_CASE("each tap is converted and clipped before it is blended", "[frames][resize]") {
    const Tensor frame = like_opencv(Tensor::frame(CLRS_PIXELS_NV12, 2, 2));
    CHECK(as_pixels(frame, {16, 235, 16, 235, 90, 240}, 1, 1) == Values{217, 90, 89});
}

TEST_CASE("exact arithmetic rounds each standard's colours", "[frames][resize]") {
    Draw draw(1);
    Tensor frame = Tensor::frame(EACH(CLRS_PIXELS_NV12, CLRS_PIXELS_P010), 53, 5);
    const Bytes bytes = random_bytes(frame, draw);
    for (int colours = 0; colours < 6; ++colours) {
        frame.yuv_matrix = colours / 2;
        frame.yuv_full_range = colours % 2;
        const Values right = converted(frame, bytes);
        const Values found = resized<float>(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR), frame, bytes,
                                            {CLRS_F32, shape_of(frame)});
        // Half a step, and float32's own error.
        const double most = 0.5 + (frame.type == CLRS_U8 ? 255 : 65535) * 0x1p-21;
        CHECK(std::equal(found.begin(), found.end(), right.begin(), [&](double a, double b) {
            return a == std::rint(a) && std::abs(a - b) <= most;
        }));
    }
}

TEST_CASE("a resized frame equals its resized picture", "[frames][resize]") {
    const bool pillow = GENERATE(false, true);
    Draw draw(2);
    for (int i = 0; i < 40; ++i) {
        const clrs_pixel_format format =
            pillow ? CLRS_PIXELS_I420 : draw.one_of({CLRS_PIXELS_NV21, CLRS_PIXELS_UYVY});
        const int64_t width = draw.between(1, 90);
        Tensor frame = Tensor::frame(format, width, draw.between(1, 30),
                                     draw.one_in(2) ? 0 : 2 * width + draw.between(2, 9));
        frame.shape[0] = draw.between(1, 2);
        frame.yuv_arithmetic = pillow ? CLRS_YUV_LIBYUV : CLRS_YUV_OPENCV;
        frame.yuv_matrix = pillow ? i % 3 : 0;
        frame.yuv_full_range = pillow ? i % 2 : 0;
        const Bytes bytes = random_bytes(frame, draw);

        Resize resize = pillow ? Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC) : opencv_linear;
        const int rotation = draw.one_in(2) ? 0 : 90 * int(draw.between(0, 3));
        const bool mirror = draw.one_in(4);
        const Operand picture =
            upright_operand(u8_nhwc, shape_of(frame), converted(frame, bytes), rotation, mirror);
        resize.source_start[3] = draw.between(0, picture.shape()[3] / 2);
        const Shape to{frame.shape[0], 3, draw.between(2, 40), draw.between(2, 70)};
        const Values right = expect_resize(resize, picture, {u8_nhwc, to}).values;

        resize.rotation = rotation;
        resize.mirror = mirror ? 1 : 0;
        CAPTURE(i, format, rotation, mirror, shape_of(frame), to);
        CHECK(resized<uint8_t>(resize, frame, bytes, {CLRS_U8, to}) == right);
    }
}

TEST_CASE("planes lie in objects of their own, and are quantised as a model wants",
          "[frames][resize]") {
    const clrs_storage storage = EACH(CLRS_BUFFER, CLRS_IMAGE2D);
    Tensor frame = like_opencv(Tensor::frame(CLRS_PIXELS_I420, 3, 2, 4, storage));
    frame.planes[1] = frame.planes[2] = {0, 1, 2, 0};
    const Bytes y{81, 81, 145, 0, 81, 81, 145, 0};
    const Bytes u{90, 54};
    const Bytes v{240, 34};

    // (value / 255 - 0.5) / 0.5, in steps of 1 / 64 from a zero point of -3, as BGR.
    Resize resize = opencv_linear;
    const float step = 127.5F / 64;
    const std::vector<float> mean(3, 127.5F + 3 * step);
    const std::vector<float> deviation(3, step);
    const std::vector<int32_t> order{2, 1, 0};
    resize.channel_count = 3;
    resize.mean = mean.data();
    resize.deviation = deviation.data();
    resize.channel_order = order.data();
    const Tensor input(CLRS_I8, {1, 3, 1, 3}, nhwc);
    const clresample::Plan plan = runtime().plan(resize, frame, input);
    const clresample::HostBindings luma(y.data(), y.size(), nullptr, 0);
    CHECK(plan.kernels().size() == 1);
    CHECK(result_of<int8_t>(plan, input, luma.with_chroma(u.data(), 2, v.data(), 2)) ==
          Values{-67, -67, 60, -67, -67, 60, -66, 61, -67});
    CHECK_THROWS_WITH(result_of<int8_t>(plan, input, luma.with_chroma(u.data(), 2, v.data(), 1)),
                      Mentions("v overruns its memory of 1 bytes: it takes 2"));
}

TEST_CASE("interleaved planes share an image of two channels", "[frames][resize][image]") {
    const bool packed = GENERATE(false, true);
    const Tensor frame = like_opencv(
        Tensor::frame(packed ? CLRS_PIXELS_UYVY : CLRS_PIXELS_NV21, 4, 1, 0, CLRS_IMAGE2D));
    const Tensor picture(CLRS_U8, {1, 3, 1, 4}, nhwc);
    if (const clresample::Support support = runtime().supports(opencv_linear, frame, picture);
        !support) {
        CHECK_THAT(support.reason, Mentions("image_format"));
        WARN("skipped: the device has no CL_RG images");
        return;
    }
    const Bytes first = packed ? Bytes{90, 81, 240, 81, 54, 145, 34, 145} : Bytes{81, 81, 145, 145};
    const Bytes chroma{240, 90, 34, 54};
    const clresample::HostBindings bindings(first.data(), first.size(), nullptr, 0);
    CHECK(result_of<uint8_t>(runtime().plan(opencv_linear, frame, picture), picture,
                             packed ? bindings : bindings.with_chroma(chroma.data(), 4)) ==
          Values{254, 0, 0, 254, 0, 0, 0, 255, 1, 0, 255, 1});
}

TEST_CASE("warps and boxes read frames", "[frames][sample][any-class]") {
    Draw draw(3);
    const Tensor frame = like_opencv(Tensor::frame(CLRS_PIXELS_NV12, 13, 9));
    const Bytes bytes = random_bytes(frame, draw);
    const bool boxes = GENERATE(false, true);
    Sample sample = boxes ? Sample::roi_align(CLRS_LIKE_TORCH, 1, 2, true)
                          : Sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    sample.warp = boxes ? CLRS_WARP_ROI_ALIGN : CLRS_WARP_AFFINE_PIXELS;
    const Values places = boxes ? Values{1, 2, 11, 8, -1, 0, 7, 3}
                                : Values{1, 0.5, -1, -0.5, 1, 2, 2, 0, 0.25, 0, 1, 0.5};
    const Operand coordinates(f32, boxes ? Shape{2, 4} : Shape{2, 2, 3}, places);
    const Operand crops(f32, {2, 3, 4, 5});
    const Values right = expect_sample(sample, {u8_nhwc, shape_of(frame), converted(frame, bytes)},
                                       coordinates, crops)
                             .values;
    const std::vector<float> floats(places.begin(), places.end());
    const Values found = result_of<float>(
        runtime().plan(sample, frame, coordinates.tensor, crops.tensor), crops.tensor,
        {bytes.data(), bytes.size(), nullptr, 0, floats.data(), floats.size() * sizeof(float)});
    CHECK(std::equal(found.begin(), found.end(), right.begin(),
                     [](double a, double b) { return std::abs(a - b) <= 255 * 0x1p-21; }));
}

TEST_CASE("a bad frame is refused with its cause", "[frames][any-class]") {
    CHECK_THROWS_WITH(Tensor::frame(CLRS_PIXELS_NV12, 640, 480, 600),
                      Mentions("row stride is 600") && Mentions("takes 640"));
    CHECK_THROWS_WITH(Tensor::frame(CLRS_PIXELS_P010, 4, 4, 9), Mentions("multiple of"));
    CHECK_THROWS_WITH(Tensor::frame(CLRS_PIXELS_NONE, 4, 4), Mentions("pixel format"));
    const Tensor good = Tensor::frame(CLRS_PIXELS_NV12, 5, 3);
    CHECK(good.extent().bytes == 15 + 2 * 6);
    const Tensor picture(CLRS_U8, {1, 3, 3, 5});
    const auto reason = [&](const Tensor& from, const Tensor& to) {
        return runtime().supports(opencv_linear, from, to).reason;
    };
    Tensor frame = good;
    frame.planes[2].row_stride = 4;
    CHECK_THAT(reason(frame, picture), Mentions("planes[2].row_stride is 4"));
    frame = like_opencv(good);
    frame.yuv_matrix = CLRS_YUV_BT709;
    CHECK_THAT(reason(frame, picture), Mentions("only BT.601"));
    CHECK_THAT(reason(picture, good), Mentions("only be a source"));
    CHECK_THAT(reason(picture, Tensor::frame(CLRS_PIXELS_RGBA, 5, 3)),
               Mentions("only be a source"));
    CHECK_THROWS_WITH(Tensor::frame(CLRS_PIXELS_RGBA, 100, 50, 512, CLRS_IMAGE2D),
                      Mentions("no padding"));
}

}  // namespace frames_test
