#include "device/ramp.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

TEST_CASE("capabilities are at least what OpenCL 1.2 promises") {
    const auto device = ramp::open_device();
    const clrs::Capabilities& found = device->capabilities();
    CHECK(found.name == device->handle().getInfo<CL_DEVICE_NAME>());
    CHECK(found.compute_units >= 1);
    CHECK(found.max_group_size >= 1);
    CHECK(found.local_memory_bytes >= 1024);
    CHECK(found.max_allocation_bytes >= 1 << 20);
    CHECK(found.readable_formats.empty() == (found.max_image_width == 0));
    CHECK(found.writable_formats.empty() == (found.max_image_height == 0));
}

TEST_CASE("a runtime retains the caller's context until it is released") {
    const clrs::cl::Device device = ramp::open_device()->handle();
    const clrs::cl::Context context(device);
    const auto references = [&] { return context.getInfo<CL_CONTEXT_REFERENCE_COUNT>(); };
    const cl_uint before = references();
    {
        const clresample::Runtime runtime(context, device);
        CHECK(runtime.context() == context());
        CHECK(runtime.device() == device());
        CHECK(references() > before);
    }
    CHECK(references() == before);
}

TEST_CASE("making a runtime names the argument that is wrong") {
    const auto device = ramp::open_device();
    cl_context context = device->context()();
    cl_device_id handle = device->handle()();
    clrs_runtime* runtime = nullptr;
    clrs_error error;

    CHECK(clrs_runtime_create(nullptr, handle, nullptr, &runtime, &error) == CLRS_INVALID);
    CHECK_THAT(error.message, Mentions("context is NULL"));
    CHECK(clrs_runtime_create(context, nullptr, nullptr, &runtime, &error) == CLRS_INVALID);
    CHECK_THAT(error.message, Mentions("device is NULL"));
    CHECK(clrs_runtime_create(context, handle, nullptr, nullptr, &error) == CLRS_INVALID);
    CHECK_THAT(error.message, Mentions("runtime is NULL"));

    const clrs_runtime_options uninitialised{};
    CHECK(clrs_runtime_open("", &uninitialised, &runtime, &error) == CLRS_INVALID);
    CHECK_THAT(error.message, Mentions("options.struct_size"));
    CHECK(clrs_runtime_open("no such device", nullptr, &runtime, &error) == CLRS_NO_DEVICE);
    CHECK_THAT(error.message, Mentions(device->capabilities().name));

    CHECK(runtime == nullptr);
    CHECK(clrs_runtime_context(nullptr) == nullptr);
    CHECK(clrs_runtime_device(nullptr) == nullptr);
    clrs_runtime_release(nullptr);
}
