// An inference runtime with its own context, queue, images in MNN's layout and cache file.
// Run it twice with one file name: the second start compiles nothing.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <clresample/clresample.hpp>

#include <fstream>
#include <iostream>
#include <numeric>

namespace {

using namespace clresample;

void load_cache(const Runtime& runtime, const char* path) {
    std::ifstream file(path, std::ios::binary);
    const std::vector<char> bundle(std::istreambuf_iterator<char>(file), {});
    try {
        runtime.import_cache(bundle.data(), bundle.size());
    } catch (const Error&) {
        std::cout << "no cache yet\n";
    }
}

void save_cache(const Runtime& runtime, const char* path) {
    const std::vector<unsigned char> bundle = runtime.export_cache();
    std::ofstream(path, std::ios::binary)
        .write(reinterpret_cast<const char*>(bundle.data()), bundle.size());
}

cl::Image2D make_image(const cl::Context& context, const Tensor& tensor) {
    const clrs_extent extent = tensor.extent();
    return {context, CL_MEM_READ_WRITE, cl::ImageFormat(CL_RGBA, CL_FLOAT), extent.width,
            extent.height};
}

void upsample(const Runtime& runtime, const cl::Context& context, const cl::CommandQueue& queue) {
    const Tensor small(CLRS_F32, {1, 4, 1, 2}, CLRS_LAYOUT_MNN_IMAGE);
    const Tensor large(CLRS_F32, {1, 4, 2, 4}, CLRS_LAYOUT_MNN_IMAGE);
    const Plan plan = runtime.plan(Resize(CLRS_LIKE_MNN, CLRS_MODE_NEAREST), small, large);

    const cl::Image2D source = make_image(context, small);
    const cl::Image2D destination = make_image(context, large);
    std::vector<float> in(8);
    std::vector<float> out(32);
    std::iota(in.begin(), in.end(), 0.0F);

    queue.enqueueWriteImage(source, CL_FALSE, {0, 0, 0}, {2, 1, 1}, 0, 0, in.data());
    plan.enqueue(queue, {source, destination});
    queue.enqueueReadImage(destination, CL_TRUE, {0, 0, 0}, {4, 2, 1}, 0, 0, out.data());

    std::cout << "channel 1:";
    for (size_t i = 1; i < out.size(); i += 4) {
        std::cout << ' ' << out[i];
    }
    std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: mnn_images CACHE_FILE\n";
        return 2;
    }
    const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().front();
    const cl::CommandQueue queue(context, device);

    RuntimeOptions options;
    options.cache_disk_bytes = 0;
    const Runtime runtime(context, device, options);
    load_cache(runtime, argv[1]);

    upsample(runtime, context, queue);

    if (runtime.cache_info().compiled > 0) {
        save_cache(runtime, argv[1]);
        std::cout << "compiled, and saved the cache\n";
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
