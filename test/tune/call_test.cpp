// clrs_tune on real plans.
#include "api/plan.hpp"
#include "device/ramp.hpp"
#include "ops/tune/runner.hpp"
#include "support/refusal.hpp"

#include <clresample/clresample.hpp>

#include <cmath>
#include <numeric>

namespace cl = clrs::cl;
using clresample::Bindings;
using clresample::Runtime;
using clresample::Tensor;
using support::invalid;

namespace {

clresample::RuntimeOptions in_memory(uint64_t bytes = uint64_t{1} << 30) {
    clresample::RuntimeOptions options;
    options.cache_memory_bytes = bytes;
    options.cache_disk_bytes = 0;
    return options;
}

// Never released, because a driver may be gone by the time that statics are.
const clrs::Device& device() {
    static const auto* const shared = new std::shared_ptr<clrs::Device>(ramp::open_device());
    return **shared;
}

const Runtime& runtime() {
    static const auto* const shared =
        new Runtime(device().context(), device().handle(), in_memory());
    return *shared;
}

// Doubles a picture whose every value differs.
struct Doubling {
    static constexpr int64_t side = 64;

    Doubling() {
        std::iota(values.begin(), values.end(), 0.0F);
        queue.enqueueWriteBuffer(from, CL_TRUE, 0, source.extent().bytes, values.data());
    }

    [[nodiscard]] clresample::Plan plan_to(const Tensor& tensor) const {
        return runtime().plan(nearest, source, tensor);
    }

    clresample::Resize nearest{CLRS_LIKE_EXACT, CLRS_MODE_NEAREST};
    Tensor source{CLRS_F32, {1, 1, side, side}};
    Tensor destination{CLRS_F32, {1, 1, 2 * side, 2 * side}};
    std::vector<float> values = std::vector<float>(side * side);
    cl::CommandQueue queue{device().context(), device().handle()};
    cl::Buffer from{device().context(), CL_MEM_READ_ONLY, source.extent().bytes};
    cl::Buffer to{device().context(), CL_MEM_WRITE_ONLY, destination.extent().bytes};
    clresample::Plan plan = plan_to(destination);
    Bindings bindings{from, to};
};

}  // namespace

TEST_CASE_METHOD(Doubling, "a real plan is timed on an out-of-order queue, and stays right") {
    const cl::CommandQueue loose(device().context(), device().handle(),
                                 CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const clresample::Plan empty =
        runtime().plan(nearest, Tensor(CLRS_F32, {0, 1, 1, 1}), Tensor(CLRS_F32, {0, 1, 2, 2}));
    clresample::TuneOptions options;
    options.seconds = INFINITY;
    clrs_tune_progress heard{};
    runtime().tune(loose, {{empty, {{}, {}}}, {plan, bindings}}, options, [&](auto& progress) {
        heard = progress;
        return true;
    });
    CHECK(heard.struct_size == sizeof heard);
    CHECK(heard.plan_index == 1);
    CHECK(heard.best_seconds > 0);

    std::vector<float> result(4 * values.size());
    plan_to(destination).run({values.data(), 4 * values.size(), result.data(), 4 * result.size()});
    std::vector<float> expected(result.size());
    for (size_t i = 0; i < expected.size(); ++i) {
        expected[i] = values[i / (4 * side) * side + i % (2 * side) / 2];
    }
    CHECK(result == expected);
}

TEST_CASE_METHOD(Doubling, "the digest of an image follows its last texel") {
    const Tensor image(CLRS_F32, {1, 1, 2 * side, 2 * side}, CLRS_LAYOUT_MNN_IMAGE);
    const clrs::Runner runner(plan_to(image).get()->plan, queue, {{{bindings.source}}, {}});
    const uint64_t first = runner.result_digest();
    CHECK(runner.result_digest() == first);
    values.back() = -1;
    queue.enqueueWriteBuffer(from, CL_TRUE, 0, source.extent().bytes, values.data());
    CHECK(runner.result_digest() != first);
}

TEST_CASE_METHOD(Doubling, "what the callback throws comes out of the C++ call") {
    clresample::TuneOptions options;
    options.seconds = 1e-9;
    const auto callback = [](auto&) -> bool { throw std::domain_error("enough"); };
    CHECK_THROWS_AS(runtime().tune(queue, {{plan, bindings}}, options, callback),
                    std::domain_error);
}

TEST_CASE_METHOD(Doubling, "bad arguments to clrs_tune are refused by name") {
    clrs_runtime* owner = runtime().get();
    cl_command_queue on = queue();
    std::array<const clrs_plan*, 2> plans{plan.get(), plan.get()};
    Bindings second = bindings;
    std::array<const clrs_bindings*, 2> bound{&bindings, &second};
    clresample::TuneOptions options;
    const auto expect = [&](const support::Refusal& refusal) {
        support::expect_refusal(refusal, [&](clrs_error* error) {
            return clrs_tune(owner, on, 2, plans.data(), bound.data(), &options, error);
        });
    };
    SECTION("no time") {
        for (const double seconds : {0.0, -1.0, double{NAN}}) {
            options.seconds = seconds;
            expect(invalid("options.seconds"));
        }
    }
    SECTION("a null pointer") {
        bound[1] = nullptr;
        expect(invalid("bindings[1] is NULL"));
        plans[0] = nullptr;
        expect(invalid("plans[0] is NULL"));
        on = nullptr;
        expect(invalid("queue is NULL"));
        owner = nullptr;
        expect(invalid("runtime is NULL"));
    }
    SECTION("a tensor that overruns its buffer") {
        second.destination.offset = 4;
        expect(invalid("bindings[1]: destination overruns"));
    }
    SECTION("a plan of another context") {
        const auto other = ramp::open_device();
        const Runtime stranger(other->context(), other->handle(), in_memory());
        owner = stranger.get();
        on = other->queue()();
        expect(invalid("plans[0]", "another context"));
    }
    SECTION("nowhere to keep the winners") {
        const Runtime forgetful(device().context(), device().handle(), in_memory(0));
        owner = forgetful.get();
        expect(invalid("neither memory nor a folder"));
    }
    SECTION("nothing to tune") {
        CHECK(clrs_tune(owner, on, 0, nullptr, nullptr, nullptr, nullptr) == CLRS_OK);
    }
}
