// Events, queues, threads and lifetimes.
#include "ops/jobs.hpp"
#include "support/launch.hpp"

#include <chrono>
#include <deque>
#include <future>
#include <thread>

namespace queues_test {

using namespace cases;

namespace {

cl::CommandQueue new_queue(bool in_order) {
    return {context(), cl::Device(runtime().device(), true),
            in_order ? 0U : cl_command_queue_properties{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE}};
}

Job job_of_sort(int sort, uint64_t seed = 1) {
    if (sort == 1 || sort == 2) {
        return sort == 1 ? grid_job(seed) : scratch_job(seed);
    }
    return linear_job(sort == 0 ? f32 : f16_image, seed);
}

// Holds work back until it is opened.
class Gate {
public:
    [[nodiscard]] std::vector<cl::Event> wait_list() const { return {event_}; }

    // Opens it, and says whether `done` was still waiting a moment before.
    bool held_back(const cl::Event& done, const cl::CommandQueue& on) {
        on.flush();
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        const bool waiting = done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_RUNNING;
        event_.setStatus(CL_COMPLETE);
        done.wait();
        return waiting;
    }

private:
    cl::UserEvent event_{context()};
};

void expect_no_op(const Job& job) {
    expect_right(enqueue(job));
    const cl::CommandQueue on = new_queue(false);
    Gate gate;
    cl::Event done;
    // OpenCL has no empty buffers, so a host has none to bind.
    job.plan.enqueue(on, {{}, {}}, gate.wait_list(), &done);
    CHECK(gate.held_back(done, on));
    job.plan.run({nullptr, 0, nullptr, 0});
}

}  // namespace

TEST_CASE("work waits for its list, and its event for all of the work", "[queues]") {
    const Job job = job_of_sort(GENERATE(0, 1, 2, 3));
    const cl::CommandQueue on = new_queue(GENERATE(true, false));
    const Launch launch(job);
    Gate gate;
    cl::Event done;
    job.plan.enqueue(on, launch.bindings(), gate.wait_list(), &done);
    CHECK(gate.held_back(done, on));
    expect_right(launch.outcome());
}

TEST_CASE("an empty tensor is a no-op that still keeps the order of events",
          "[queues][any-class]") {
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    for (const Shapes& shapes : std::vector<Shapes>{{{0, 3, 4, 5}, {0, 3, 8, 9}},
                                                    {{2, 0, 4, 5}, {2, 0, 8, 9}},
                                                    {{2, 3, 4, 5}, {2, 3, 0, 9}},
                                                    {{2, 3, 4, 0}, {2, 3, 8, 0}}}) {
        CAPTURE(shapes.from, shapes.to);
        const Operand grid(f32, coordinates_shape(CLRS_WARP_GRID, shapes.to, shapes.to[0]));
        for (const Form& form : {f32, f16_image}) {
            expect_no_op(resize_job(resize, {form, shapes.from}, {form, shapes.to}));
            expect_no_op(sample_job(sample, {form, shapes.from}, grid, {form, shapes.to}));
        }
    }
    expect_no_op(affine_grid_job(sample, {f32, {0, 2, 3}}, {f32, {0, 4, 5, 2}}));
}

TEST_CASE("one plan is enqueued from 16 threads", "[queues][threads]") {
    constexpr size_t threads = 16;
    constexpr size_t rounds = 8;
    const int sort = GENERATE(0, 1, 2, 3);
    const bool in_order = GENERATE(true, false);
    // Each thread has its own values, so that arguments that get mixed up show.
    std::deque<Job> jobs;
    std::deque<Launch> launches;
    for (size_t thread = 0; thread < threads; ++thread) {
        jobs.push_back(job_of_sort(sort, thread + 1));
        for (size_t round = 0; round < rounds; ++round) {
            launches.emplace_back(jobs.back());
        }
    }
    const cl::CommandQueue shared = new_queue(in_order);
    std::promise<void> start;
    const std::shared_future<void> started = start.get_future();
    const auto work = [&](size_t thread) {
        const cl::CommandQueue on = thread % 2 == 0 ? shared : new_queue(in_order);
        std::vector<cl::Event> done(rounds);
        started.wait();
        for (size_t round = 0; round < rounds; ++round) {
            jobs[0].plan.enqueue(on, launches[thread * rounds + round].bindings(), {},
                                 &done[round]);
        }
        on.flush();
        return done;
    };
    std::vector<std::future<std::vector<cl::Event>>> workers;
    workers.reserve(threads);
    for (size_t thread = 0; thread < threads; ++thread) {
        workers.push_back(std::async(std::launch::async, work, thread));
    }
    start.set_value();
    // One thread waits, as Intel's CPU runtime can hang when several do on out-of-order queues.
    for (auto& worker : workers) {
        cl::WaitForEvents(worker.get());
    }
    for (const Launch& launch : launches) {
        expect_right(launch.outcome());
    }
}

TEST_CASE("16 threads plan and run on host memory at once", "[queues][threads]") {
    std::vector<std::future<Outcome>> outcomes;
    for (uint64_t seed = 1; seed <= 16; ++seed) {
        outcomes.push_back(std::async(std::launch::async, [seed] {
            const JobOptions on_host{nullptr, true};
            return run_on_host(seed % 2 == 0 ? linear_job(f32, seed, on_host)
                                             : grid_job(seed, on_host));
        }));
    }
    for (auto& outcome : outcomes) {
        expect_right(outcome.get());
    }
}

TEST_CASE("a plan and its runtime can be released while work is in flight", "[queues]") {
    const Job job = scratch_job();
    const Launch launch(job);
    const cl::CommandQueue on = new_queue(false);
    Gate gate;
    cl::Event done;
    {
        const clresample::Plan plan = [] {
            const clresample::Runtime brief(runtime().context(), runtime().device());
            return scratch_job(1, {&brief}).plan;
        }();
        plan.enqueue(on, launch.bindings(), gate.wait_list(), &done);
    }
    CHECK(gate.held_back(done, on));
    expect_right(launch.outcome());
}

}  // namespace queues_test
