#include "faults/work.hpp"
#include "support/catch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <optional>

namespace {

// A call that hangs ends the child by a signal.
template <class Body>
bool holds_in_child(const Body& body) {
    const pid_t child = fork();
    if (child == 0) {
        std::signal(SIGALRM, SIG_DFL);
        alarm(20);
        _exit(body() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status == 0;
}

template <class Call>
bool is_refused_in_child(const Call& call) {
    return holds_in_child([&] {
        try {
            call();
            return false;
        } catch (const clresample::Error& error) {
            return error.status() == CLRS_UNSUPPORTED &&
                   std::string(error.what()).find("fork()") != std::string::npos;
        }
    });
}

}  // namespace

TEST_CASE("a forked child is refused and does not hang, and its parent carries on") {
    const auto device = ramp::open_device();
    std::optional<clresample::Runtime> runtime = runtime_on(*device);
    Work work = buffer_work();
    std::optional<clresample::Plan> plan = work.plan(*runtime);
    REQUIRE(work.runs_right(*plan));
    const cl::Buffer from(device->context(), CL_MEM_READ_WRITE, 4096);
    const cl::Buffer to(device->context(), CL_MEM_READ_WRITE, 4096);
    const clresample::Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    const clresample::Tensor one(CLRS_F32, {1, 1, 1, 1});
    const float in = 1;
    float out = 0;

    CHECK(is_refused_in_child([&] { work.run(*plan); }));
    CHECK(is_refused_in_child([&] { plan->enqueue(device->queue(), {from, to}); }));
    CHECK(is_refused_in_child([&] { static_cast<void>(work.plan(*runtime)); }));
    CHECK(is_refused_in_child([&] { runtime->run(resize, one, one, {&in, 4, &out, 4}); }));
    CHECK(is_refused_in_child([&] { runtime->tune(device->queue(), {{*plan, {from, to}}}); }));
    CHECK(is_refused_in_child([&] { runtime->clear_cache(); }));
    CHECK(is_refused_in_child([] { clresample::Runtime::open(); }));
    CHECK(holds_in_child([&] {
        plan.reset();
        runtime.reset();
        return clresample::Tensor(CLRS_F32, {2, 3}).extent().bytes == 24;
    }));
    CHECK(work.runs_right(*plan));
}
