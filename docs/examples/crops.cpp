// A detector has left boxes on the device. One launch cuts them all out of the frame, as normalised
// inputs for the next model, and nothing is read back in between.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <clresample/clresample.hpp>

#include <iostream>

int main() try {
    using namespace clresample;
    constexpr std::int64_t width = 640, height = 480, side = 112, most_boxes = 100;
    const Runtime runtime = Runtime::open();
    const cl::Context context(runtime.context(), true);
    const cl::CommandQueue queue(context, cl::Device(runtime.device(), true));

    // With a ratio of 0 a large box takes more samples, so it does not alias.
    Sample crop = Sample::roi_align(CLRS_LIKE_TORCH, 1, 0, true);
    const std::array<std::int32_t, 3> from_bgr{2, 1, 0};
    const std::array<float, 3> half_range{127.5F, 127.5F, 127.5F};
    crop.channel_count = 3;
    crop.channel_order = from_bgr.data();
    crop.mean = crop.deviation = half_range.data();
    const Tensor inputs(CLRS_F32, {most_boxes, 3, side, side});
    const Plan plan = runtime.plan(crop, Tensor(CLRS_U8, {1, 3, height, width}, CLRS_LAYOUT_NHWC),
                                   Tensor(CLRS_F32, {most_boxes, 4}), inputs);
    const cl::Buffer crops(context, CL_MEM_READ_WRITE, inputs.extent().bytes);

    // In place of a camera and a detector: a frame that is blue on the left and red on the right.
    std::vector<std::uint8_t> pixels(3 * width * height);
    for (std::int64_t pixel = 0; pixel < width * height; ++pixel) {
        pixels[3 * pixel + (pixel % width < width / 2 ? 0 : 2)] = 255;
    }
    std::vector<float> found{20, 30, 300, 400, 400, 100, 450, 160};
    const cl::Buffer frame(context, pixels.begin(), pixels.end(), true);
    const cl::Buffer boxes(context, found.begin(), found.end(), true);
    const auto count = static_cast<std::int32_t>(found.size() / 4);

    plan.enqueue(queue, Bindings(frame, crops, boxes).with_count(count));

    std::vector<float> values(count * 3 * side * side);
    queue.enqueueReadBuffer(crops, CL_TRUE, 0, values.size() * sizeof(float), values.data());
    std::cout << "first pixels:";
    for (std::size_t plane = 0; plane < values.size(); plane += side * side) {
        std::cout << ' ' << values[plane];
    }
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
