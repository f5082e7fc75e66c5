// Good arguments for every call, of which a test then spoils one.
#pragma once

#include "support/expect.hpp"
#include "support/launch.hpp"
#include "support/refusal.hpp"

struct Calls {
    clrs_runtime* runtime = support::runtime().get();
    cl_command_queue queue = support::queue()();
    clresample::Resize resize{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    clresample::Sample sample{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    clresample::Tensor source{CLRS_F32, {1, 1, 1, 2}};
    clresample::Tensor destination{CLRS_F32, {1, 1, 1, 4}};
    clresample::Tensor grid{CLRS_F32, {1, 1, 4, 2}};
    clresample::Tensor matrices{CLRS_F32, {1, 2, 3}};

    support::Job job = support::resize_job(resize, source, destination);
    support::Launch launch{job};
    const clrs_plan* plan = job.plan.get();
    clresample::Bindings bindings = launch.bindings();

    std::vector<float> from{0, 4};
    std::vector<float> to{0, 0, 0, 0};
    clresample::HostBindings host{from.data(), 8, to.data(), 16};
};

// `function` takes the arguments and then a clrs_error*.
template <class Function, class... Arguments>
void expect_refused(const support::Refusal& refusal, Function function, Arguments... arguments) {
    support::expect_refusal(refusal,
                            [&](clrs_error* error) { return function(arguments..., error); });
}
