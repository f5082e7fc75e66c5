// Which tier a device gets, and what happens when it lacks or refuses something.
#include "faults/driver.hpp"
#include "faults/work.hpp"
#include "support/catch.hpp"

#include <cstring>
#include <future>

using clresample::Plan;
using clresample::Runtime;
using driver::Answer;

namespace {

Work in_tier(Work work, clrs_tier tier, clrs_compile compile = CLRS_COMPILE_ANY) {
    work.resize.tier = tier;
    work.resize.compile = compile;
    return work;
}

clrs_tier tier_of(const Plan& plan) {
    return plan.kernels().at(0).tier;
}

struct Gpu {
    Answer type{CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU}};
};

}  // namespace

TEST_CASE_METHOD(Gpu, "a GPU that was never measured gets the plain tier") {
    const Answer embedded_profile(CL_DEVICE_MAX_PARAMETER_SIZE, size_t{256});
    const Answer no_fma(CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config{CL_FP_INF_NAN});
    const Runtime runtime = runtime_on(*ramp::open_device());
    size_t argument_bytes = 0;
    const driver::Replacement counting(
        clSetKernelArg, [&](cl_kernel kernel, cl_uint index, size_t size, const void* value) {
            argument_bytes = (index == 0 ? 0 : argument_bytes) + size;
            return clSetKernelArg(kernel, index, size, value);
        });
    // No tuned kernel's arguments fit, so asking for one changes nothing.
    Work work = in_tier(buffer_work(), GENERATE(as<int32_t>{}, CLRS_TIER_AUTO, CLRS_TIER_TUNED));
    const Plan plan = work.plan(runtime);
    CHECK(tier_of(plan) == CLRS_TIER_PLAIN);
    CHECK_THAT(plan.kernels()[0].options, !Mentions("FMA_NATIVE"));
    CHECK(work.runs_right(plan));
    CHECK(argument_bytes <= 256);
}

TEST_CASE_METHOD(Gpu, "local memory that is ordinary memory is not used") {
    const Answer like_mali(CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type{CL_GLOBAL});
    Work work = in_tier({CLRS_LAYOUT_NHWC, 40, 9, CLRS_ANTIALIAS}, CLRS_TIER_TUNED);
    const Plan plan = work.plan(runtime_on(*ramp::open_device()));
    for (const Plan::Kernel& kernel : plan.kernels()) {
        CHECK_THAT(kernel.options, Mentions("LOCAL_BYTES=0"));
    }
    CHECK(work.runs_right(plan));
}

TEST_CASE("a refused tuned program is replaced, reported and remembered") {
    const auto device = ramp::open_device();
    std::string log;
    clresample::RuntimeOptions options;
    options.cache_disk_bytes = 0;
    options.log_user = &log;
    options.log = [](void* user, clrs_log_level, const char* message) {
        *static_cast<std::string*>(user) += message;
    };
    int refusals = 0;
    const driver::Replacement refusing(
        clBuildProgram, [&](cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* flags, auto notify, void* user) {
            const bool is_tuned = std::strstr(flags, "COMPILER_HINTS=1") != nullptr;
            refusals += is_tuned ? 1 : 0;
            return clBuildProgram(program, count, devices, is_tuned ? "-D KERNEL_=" : flags, notify,
                                  user);
        });
    const Runtime first(device->context(), device->handle(), options);
    Work work = buffer_work();
    const Plan plan = work.plan(first);
    CHECK(tier_of(plan) == CLRS_TIER_PLAIN);
    CHECK(work.runs_right(plan));
    CHECK_THAT(log, Mentions("the plain tier stands in") && Mentions("did not build"));

    const Runtime second = runtime_on(*device);
    const auto bundle = first.export_cache();
    second.import_cache(bundle.data(), bundle.size());
    CHECK(tier_of(work.plan(second)) == CLRS_TIER_PLAIN);
    CHECK(refusals == 1);
    CHECK_THROWS_WITH(in_tier(work, CLRS_TIER_TUNED).plan(second), Mentions("did not build"));
}

TEST_CASE("while one thread compiles, another plans and runs without waiting") {
    const Runtime runtime = runtime_on(*ramp::open_device());
    Work warm = in_tier(buffer_work(), CLRS_TIER_AUTO, CLRS_COMPILE_NEVER);
    REQUIRE(warm.runs_right(in_tier(warm, CLRS_TIER_PLAIN).plan(runtime)));

    std::future<bool> meanwhile;
    bool finished_meanwhile = false;
    const driver::Replacement slow(clBuildProgram, [&](auto... arguments) {
        meanwhile = std::async(std::launch::async, [&] {
            const Plan plan = warm.plan(runtime);
            return tier_of(plan) == CLRS_TIER_PLAIN && warm.runs_right(plan);
        });
        finished_meanwhile =
            meanwhile.wait_for(std::chrono::seconds(30)) == std::future_status::ready;
        return clBuildProgram(arguments...);
    });
    CHECK(tier_of(buffer_work().plan(runtime)) == CLRS_TIER_TUNED);
    CHECK(finished_meanwhile);
    CHECK(meanwhile.get());
    CHECK(tier_of(warm.plan(runtime)) == CLRS_TIER_TUNED);
}
