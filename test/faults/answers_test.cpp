// The real device, described as a lesser or a changed one.
#include "faults/driver.hpp"
#include "faults/work.hpp"
#include "support/catch.hpp"

using clresample::Runtime;
using driver::Answer;

TEST_CASE("a device with no images refuses them, and runs buffers") {
    const Answer no_images(CL_DEVICE_IMAGE_SUPPORT, cl_bool{CL_FALSE});
    const Runtime runtime = runtime_on(*ramp::open_device());
    const clresample::Support support = image_work().support(runtime);
    CHECK_FALSE(support);
    CHECK_THAT(support.reason, Mentions("image"));
    CHECK_THROWS_WITH(image_work().plan(runtime), support.reason);

    Work work = buffer_work();
    CHECK(work.runs_right(work.plan(runtime)));
}

TEST_CASE("a small GPU with memory of its own gives right results") {
    const Answer gpu(CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU});
    const Answer small_groups(CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t{4});
    const Answer little_local_memory(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{1024});
    const Answer own_memory(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{CL_FALSE});
    const Runtime runtime = runtime_on(*ramp::open_device());

    Work work = GENERATE(buffer_work(), wide_filter_work());
    const clresample::Plan plan = work.plan(runtime);
    CHECK(work.runs_right(plan));
    for (const auto& kernel : plan.kernels()) {
        const std::string name = "GROUP_SIZE=";
        CHECK(std::stoi(kernel.options.substr(kernel.options.find(name) + name.size())) <= 4);
    }
}

TEST_CASE("a kernel that needs more local memory than there is, is refused") {
    const Answer little_local_memory(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong{1024});
    clrs::ProgramSpec spec = ramp::spec();
    spec.source = R"(
        typedef struct { int count; } Parameters;
        kernel void ramp(global int* out, Parameters parameters) {
            local int shared[512];
            shared[get_local_id(0)] = parameters.count;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (parameters.count > 0) {
                out[0] = shared[parameters.count];
            }
        })";
    CHECK_THROWS_WITH(clrs::Program::compile(*ramp::open_device(), spec, {}),
                      Mentions("bytes of local memory and the device has 1024"));
}

TEST_CASE("after an update of the driver, its old binaries are not loaded") {
    Work work = buffer_work();
    const Runtime before = runtime_on(*ramp::open_device());
    REQUIRE(work.runs_right(work.plan(before)));
    const auto bundle = before.export_cache();

    const Answer updated(GENERATE(CL_DRIVER_VERSION, CL_DEVICE_VERSION),
                         std::string("OpenCL 3.0 updated") + '\0');
    const Runtime after = runtime_on(*ramp::open_device());
    after.import_cache(bundle.data(), bundle.size());
    CHECK(work.runs_right(work.plan(after)));
    CHECK(after.cache_info().loaded == 0);
    CHECK(after.cache_info().stale == before.cache_info().compiled);
}

TEST_CASE("an image2d_array, as TVM makes from 0.23, is refused") {
    const auto device = ramp::open_device();
    const clresample::Tensor texture(CLRS_F32, {1, 4, 5, 5}, CLRS_LAYOUT_TVM_TEXTURE);
    const clresample::Plan plan = runtime_on(*device).plan(
        clresample::Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST), texture, texture);
    const cl::ImageFormat format(CL_RGBA, CL_FLOAT);
    const cl::Image2DArray array(device->context(), CL_MEM_READ_WRITE, format, 1, 5, 5, 0, 0);
    const cl::Image2D image(device->context(), CL_MEM_READ_WRITE, format, 5, 5);
    CHECK_THROWS_WITH(plan.enqueue(device->queue(), {array, image}),
                      Mentions("source.object is not an image2d"));
}
