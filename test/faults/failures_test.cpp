// Each OpenCL call fails in turn: a status comes back, no handle leaks, and all stays usable.
#include "faults/driver.hpp"
#include "faults/work.hpp"
#include "support/catch.hpp"

#include <climits>
#include <optional>
#include <set>

using clresample::Plan;
using clresample::Runtime;

namespace {

// Runs one call of the library while one OpenCL call within it fails.
struct Fault {
    template <class Call>
    void operator()(const Call& call) const {
        driver::fail_call(number);
        try {
            call();
            failed_call = driver::stop_failing();
        } catch (const clresample::Error& error) {
            failed_call = driver::stop_failing();
            reported = true;
            CAPTURE(failed_call, error.what());
            CHECK_FALSE(failed_call.empty());
            // Where another platform is left, a broken one only lacks the device.
            if (error.status() != CLRS_NO_DEVICE) {
                CHECK(error.status() == CLRS_DRIVER_FAILURE);
                CHECK(error.opencl_code() == driver::injected_error);
            }
        }
    }

    int number = 0;
    mutable std::string failed_call{};
    mutable bool reported = false;
};

struct Outcomes {
    std::set<std::string> reported;
    std::set<std::string> absorbed;  // other than releases, whose failure nobody can act on
};

template <class Attempt>
Outcomes fail_each_call(const Attempt& attempt, int most = INT_MAX) {
    Outcomes outcomes;
    for (int number = 1;; ++number) {
        CAPTURE(number);
        const auto before = driver::references();
        const Fault fault{number};
        attempt(fault);
        CAPTURE(fault.failed_call);
        CHECK((driver::references() == before));
        if (fault.failed_call.empty() || number == most) {
            return outcomes;
        }
        if (fault.failed_call.find("clRelease") != 0) {
            (fault.reported ? outcomes.reported : outcomes.absorbed).insert(fault.failed_call);
        }
    }
}

Work each_kind_of_work() {
    return GENERATE(buffer_work(), image_work(), wide_filter_work());
}

}  // namespace

TEST_CASE("the stand-in notices a leak") {
    const auto device = ramp::open_device();
    const auto before = driver::references();
    clRetainContext(device->context()());
    CHECK((driver::references() != before));
    clReleaseContext(device->context()());
    CHECK((driver::references() == before));
}

TEST_CASE("failures while making a runtime") {
    const auto device = ramp::open_device();
    const Outcomes created =
        fail_each_call([&](const Fault& fault) { fault([&] { runtime_on(*device); }); });
    CHECK(created.reported.count("clCreateCommandQueue") == 1);
    CHECK(created.absorbed.empty());

    const Outcomes opened =
        fail_each_call([&](const Fault& fault) { fault([&] { Runtime::open(); }); });
    CHECK(opened.reported.count("clGetPlatformIDs") == 1);
    CHECK(opened.reported.count("clCreateContext") == 1);
}

TEST_CASE("failures while compiling") {
    const auto device = ramp::open_device();
    Work work = image_work();
    const Outcomes outcomes = fail_each_call([&](const Fault& fault) {
        const Runtime runtime = runtime_on(*device);
        fault([&] { static_cast<void>(work.plan(runtime)); });
        CHECK(work.runs_right(work.plan(runtime)));
    });
    CHECK(outcomes.reported.count("clBuildProgram") == 1);
    // Where the tuned program's first launch runs out of resources, the plain one stands in.
    CHECK(outcomes.absorbed == std::set<std::string>{"clEnqueueNDRangeKernel", "clFinish",
                                                     "clGetProgramInfo", "clSetKernelArg"});
}

TEST_CASE("failures while loading a binary end in a compile") {
    const auto device = ramp::open_device();
    Work work = buffer_work();
    const Runtime first = runtime_on(*device);
    REQUIRE(work.runs_right(work.plan(first)));
    const auto bundle = first.export_cache();

    const Outcomes outcomes = fail_each_call([&](const Fault& fault) {
        const Runtime runtime = runtime_on(*device);
        runtime.import_cache(bundle.data(), bundle.size());
        fault([&] { static_cast<void>(work.plan(runtime)); });
        CHECK(work.runs_right(work.plan(runtime)));
        CHECK(runtime.cache_info().compiled == runtime.cache_info().rejected);
    });
    CHECK(outcomes.absorbed.count("clCreateProgramWithBinary") == 1);
    CHECK(outcomes.absorbed.count("clBuildProgram") == 1);
}

TEST_CASE("failures while planning, enqueueing and running a cached program") {
    const bool discrete = GENERATE(false, true);
    // A GPU cannot pose as a CPU: it lacks the private memory for a CPU's kernels.
    std::optional<driver::Answer> type;
    if (discrete) {
        type.emplace(CL_DEVICE_TYPE, cl_device_type{CL_DEVICE_TYPE_GPU});
    }
    const driver::Answer memory(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool(!discrete));
    const auto device = ramp::open_device();
    Work work = each_kind_of_work();
    const Runtime runtime = runtime_on(*device);
    // A plan that copies images holds its last run's event, so each attempt has its own.
    const auto used_plan = [&] {
        Plan plan = work.plan(runtime);
        work.run(plan);
        return plan;
    };
    used_plan();

    const Outcomes planned = fail_each_call([&](const Fault& fault) {
        fault([&] { static_cast<void>(work.plan(runtime)); });
        CHECK(work.runs_right(work.plan(runtime)));
    });
    CHECK(planned.absorbed.empty());

    const Outcomes enqueued = fail_each_call([&](const Fault& fault) {
        const Plan plan = used_plan();
        work.enqueue(*device, plan, fault);
        CHECK((fault.reported || work.is_right()));
        work.enqueue(*device, plan, Fault{});
        CHECK(work.is_right());
    });
    CHECK(enqueued.reported.count("clEnqueueNDRangeKernel") == 1);
    CHECK(enqueued.absorbed.empty());

    const Outcomes ran = fail_each_call([&](const Fault& fault) {
        const Plan plan = used_plan();
        fault([&] { work.run(plan); });
        CHECK((fault.reported || work.is_right()));
        CHECK(work.runs_right(plan));
    });
    CHECK(ran.reported.count("clEnqueueNDRangeKernel") == 1);
}

TEST_CASE("failures while large images are mapped") {
    const auto device = ramp::open_device();
    Work work = large_image_work();
    const Runtime runtime = runtime_on(*device);
    static_cast<void>(work.plan(runtime));  // its program stays in the runtime
    const Outcomes outcomes = fail_each_call([&](const Fault& fault) {
        const Plan plan = work.plan(runtime);
        work.enqueue(*device, plan, fault);
        CHECK((fault.reported || work.is_right()));
    });
    const bool maps = device->capabilities().works_in_host_memory;
    CHECK((outcomes.reported.count("clEnqueueMapImage") == 1) == maps);
    CHECK(!(maps && outcomes.reported.count("clEnqueueCopyBufferToImage") == 1));
}

// Timing repeats its launches by the thousand, so only the calls up to the first of them fail.
TEST_CASE("failures while tuning") {
    const auto device = ramp::open_device();
    Work work = buffer_work();
    const Runtime first = runtime_on(*device);
    REQUIRE(work.runs_right(work.plan(first)));
    const auto bundle = first.export_cache();
    const cl::Buffer from(device->context(), CL_MEM_READ_WRITE, 4096);
    const cl::Buffer to(device->context(), CL_MEM_READ_WRITE, 4096);

    const auto attempt = [&](const Fault& fault) {
        // A runtime of its own, because a winner's program would stay in it.
        const Runtime runtime = runtime_on(*device);
        runtime.import_cache(bundle.data(), bundle.size());
        const Plan plan = work.plan(runtime);
        fault([&] {
            runtime.tune(device->queue(), {{plan, {from, to}}}, {},
                         [](const clrs_tune_progress&) { return true; });
        });
        CHECK(work.runs_right(work.plan(runtime)));
    };
    const Outcomes outcomes = fail_each_call(attempt, 100);
    CHECK(outcomes.reported.count("clEnqueueNDRangeKernel") == 1);
    CHECK(outcomes.reported.count("clFinish") == 1);
}
