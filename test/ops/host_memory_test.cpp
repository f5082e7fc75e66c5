#include "ops/jobs.hpp"
#include "support/refusal.hpp"

namespace host_memory_test {

using namespace cases;

namespace {

const JobOptions on_host{nullptr, true};

}  // namespace

TEST_CASE("clrs_run takes every sort of plan", "[run][image]") {
    for (const Form& form : {f32, viewed(f32, shifted | padded), viewed(f32, flipped | spaced),
                             viewed(f16, shifted), f16_image}) {
        expect_right(run_on_host(linear_job(form, 1, on_host)));
    }
    expect_right(run_on_host(grid_job(1, on_host)));
    expect_right(run_on_host(scratch_job(1, on_host)));
    expect_right(run_on_host(affine_grid_job(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR),
                                             {f32, {2, 2, 3}}, {f32, {2, 9, 37, 2}}, on_host)));
}

TEST_CASE("clrs_run takes a pointer with no more than its element's alignment", "[run]") {
    const Operand source(f32, {1, 2, 16, 64}, ramp(2048));
    const Operand destination(f32, {1, 2, 32, 128});
    const Job job = resize_job(Resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR)),
                               source, destination);
    const std::vector<double> expected = expect_right(enqueue(job)).values;
    for (size_t shift = 0; shift < 16; ++shift) {
        std::vector<float> from(shift);
        from.insert(from.end(), source.values.begin(), source.values.end());
        std::vector<float> to(shift + expected.size());
        job.plan.run({&from[shift], 4 * source.values.size(), &to[shift], 4 * expected.size()});
        CHECK(std::equal(expected.begin(), expected.end(), &to[shift]));
    }
}

TEST_CASE("clrs_run refuses memory that does not hold its tensor", "[run][any-class]") {
    const clresample::Plan plan = linear_job().plan;
    const std::vector<float> from(540, 1);
    std::vector<float> to(2161, 7);
    clresample::HostBindings host(from.data(), 2160, to.data(), 8640);
    Refusal refusal = invalid("source");
    SECTION("too short") {
        --host.source_bytes;
    }
    SECTION("missing") {
        host.source = nullptr;
    }
    SECTION("an offset past the end") {
        host.source_offset = SIZE_MAX - 3;
    }
    SECTION("misaligned") {
        host.destination = reinterpret_cast<char*>(to.data()) + 2;
        refusal = invalid("destination");
    }
    SECTION("overlapping") {
        host.source = &to[100];
        refusal = invalid("overlap");
    }
    expect_refusal(refusal, [&](clrs_error* error) { return clrs_run(plan.get(), &host, error); });
    CHECK(to == std::vector<float>(2161, 7));
}

}  // namespace host_memory_test
