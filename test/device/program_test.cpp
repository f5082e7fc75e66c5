#include "device/observe.hpp"
#include "device/ramp.hpp"
#include "device/threads.hpp"
#include "support/catch.hpp"

using namespace clrs;

TEST_CASE("a program runs on narrow and wide grids, from source and from its binary") {
    const auto device = ramp::open_device();
    const auto compiled = Program::compile(*device, ramp::spec(), {});
    const auto loaded = Program::load(*device, ramp::spec(), compiled->binary());
    for (const cl_int count : {1, 1000, 200'000}) {
        CHECK(ramp::is_right(*device, *compiled, 1, count));
        CHECK(ramp::is_right(*device, *loaded, 1, count));
    }
}

TEST_CASE("threads that launch one program each keep their own arguments", "[threads]") {
    const auto device = ramp::open_device();
    const auto program = Program::compile(*device, ramp::spec(), {});
    const auto launch_often = [&](int index) {
        bool right = true;
        for (int i = 0; i < 50; ++i) {
            right = right && ramp::is_right(*device, *program, 1, 100 + index);
        }
        return right;
    };
    CHECK(count_successes_in_threads(16, launch_often) == 16);
}

TEST_CASE("a kernel with images is built, and its idle launches touch none") {
    const ProgramSpec spec{
        "copy",
        R"(
        typedef struct { int count; } Parameters;
        kernel __attribute__((reqd_work_group_size(1, 1, 1)))
        void copy(read_only image2d_t in, write_only image2d_t out, Parameters parameters) {
            const int2 at = (int2)(get_global_id(0), 0);
            if (at.x < parameters.count) {
                write_imagei(out, at, read_imagei(in, at));
            }
        })",    "", {MemoryArgument::read_image, MemoryArgument::write_image}, sizeof(cl_int), 1};
    const auto device = ramp::open_device();
    const auto program = Program::compile(*device, spec, {});

    std::array<cl_int, 4> texel{1, 2, 3, 4};
    const cl::ImageFormat format(CL_RGBA, CL_SIGNED_INT32);
    const cl::Image2D in(device->context(), CL_MEM_COPY_HOST_PTR, format, 1, 1, 0, texel.data());
    const cl::Image2D out(device->context(), CL_MEM_WRITE_ONLY, format, 1, 1);
    const std::array memory{in(), out()};
    const cl_int count = 1;
    program->launch(device->queue()(), memory.data(), &count, {1, 1, 1}, 0, nullptr, nullptr);
    std::array<cl_int, 4> copied{};
    device->queue().enqueueReadImage(out, CL_TRUE, {0, 0, 0}, {1, 1, 1}, 0, 0, copied.data());
    CHECK(copied == texel);
}

TEST_CASE("a build failure quotes the start of the log, and the callback gets all of it") {
    const std::string source = "#error first " + std::string(2000, 'x') + " last\n";
    ProgramSpec spec = ramp::spec();
    spec.source = source;
    Warnings warnings;
    const Failure failure =
        failure_of([&] { Program::compile(*ramp::open_device(), spec, warnings.log()); });
    CHECK(failure.status() == CLRS_DRIVER_FAILURE);
    CHECK(failure.opencl_code() == CL_BUILD_PROGRAM_FAILURE);
    CHECK_THAT(failure.what(), Mentions("ramp") && Mentions("first x") && !Mentions("x last"));
    CHECK_THAT(warnings.text(), Mentions("first x") && Mentions("x last"));
}

TEST_CASE("a group that the kernel cannot have is refused") {
    const auto device = ramp::open_device();
    ProgramSpec spec = ramp::spec();
    spec.group_size = device->capabilities().max_group_size * 2;
    CHECK_THROWS_AS(Program::compile(*device, spec, {}), Refusal);
}
