// A host whose CLHPP differs from the library's: no exceptions, and other OpenCL versions.
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <clresample/clresample.hpp>

#include <iostream>

int main() try {
    using namespace clresample;
    const cl::Context context(CL_DEVICE_TYPE_DEFAULT);
    const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().at(0);
    const cl::CommandQueue queue(context, device);

    std::array<float, 4> in{0, 4, 8, 12};
    std::array<float, 16> out{};
    const cl::Buffer source(context, CL_MEM_COPY_HOST_PTR, sizeof in, in.data());
    const cl::Buffer destination(context, CL_MEM_WRITE_ONLY, sizeof out);
    Runtime(context, device)
        .plan(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), Tensor(CLRS_F32, {1, 1, 2, 2}),
              Tensor(CLRS_F32, {1, 1, 4, 4}))
        .enqueue(queue, {source, destination});
    queue.enqueueReadBuffer(destination, CL_TRUE, 0, sizeof out, out.data());

    cl_int code = CL_SUCCESS;
    const cl::Buffer empty(context, CL_MEM_READ_WRITE, 0, nullptr, &code);
    std::cout << out[5] << ", and error " << code << " was returned\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
