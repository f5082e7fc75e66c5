// A CPU's tuned kernels work on copies of images.
#include "ops/jobs.hpp"
#include "ops/paths.hpp"
#include "support/launch.hpp"

namespace staging_test {

using namespace cases;

namespace {

const Kernels cpu{"cpu"};
const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);

bool is_staged(const Outcome& outcome, const std::string& operand) {
    return std::string(outcome.kernels.at(0).options).find(operand + "_IMAGE=NO_IMAGE") !=
           std::string::npos;
}

}  // namespace

TEST_CASE("a CPU's vectors reach images without scratch", "[resize][image][cpu][any-class]") {
    SKIP_ON_GPU();
    for (const clrs_layout layout : {mnn_image, clrs_layout{CLRS_LAYOUT_TVM_TEXTURE}}) {
        const Form form{CLRS_F16, layout, shifted};
        const Outcome outcome = expect_path(cpu, {"cpu_resize", {}}, [&](const auto& options) {
            return resize_job(linear, {form, {2, 5, 6, 9}}, {form, {2, 5, 12, 18}}, options);
        });
        CHECK(outcome.scratch_bytes == 0);
    }
}

TEST_CASE("large images are right whether or not they can be mapped",
          "[resize][image][cpu][any-class]") {
    SKIP_ON_GPU();
    // The rows of a shifted tensor have gaps between them.
    for (const unsigned view : {0U, unsigned{shifted}}) {
        const Form form = viewed(f16_image, view);
        const Job job =
            resize_job(linear, {form, {2, 8, 64, 70}}, {form, {2, 8, 90, 101}}, cpu.options());
        const Launch launch(job);
        for (int run = 0; run < 3; ++run) {
            job.plan.enqueue(queue(), launch.bindings());
        }
        CHECK(is_staged(expect_right(launch.outcome()), "DESTINATION"));
    }
}

TEST_CASE("an image is not copied for a few of its texels", "[resize][image][cpu][any-class]") {
    SKIP_ON_GPU();
    Operand gappy(f16_image, {1, 4, 3, 5});
    gappy.tensor.step_x[3] = 2;
    const Outcome outcome =
        expect_resize(linear, {f16_image, {1, 4, 30, 50}}, gappy, cpu.options());
    CHECK(!is_staged(outcome, "SOURCE"));
    CHECK(!is_staged(outcome, "DESTINATION"));
}

TEST_CASE("a count leaves the rest of a copied image as it was",
          "[sample][image][cpu][any-class]") {
    SKIP_ON_GPU();
    Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    sample.warp = CLRS_WARP_AFFINE;
    const Job job = sample_job(sample, {f16_image, {3, 8, 6, 9}}, {f32, {3, 2, 3}},
                               {f16_image, {3, 8, 5, 21}}, cpu.options());
    const Outcome all = expect_right(enqueue(job));
    CHECK(all.kernels.at(0).name == std::string("cpu_sample"));

    std::vector<double> expected = job.destination.values().values;
    std::copy_n(all.values.begin(), expected.size() / 3, expected.begin());
    const Launch launch(job);
    job.plan.enqueue(queue(), launch.bindings().with_count(1));
    CHECK(launch.outcome().values == expected);
}

TEST_CASE("a run on copied images does not wait for one on another queue",
          "[image][cpu][any-class]") {
    SKIP_ON_GPU();
    const Job held = linear_job(f16_image, 1, cpu.options());
    const Job free = linear_job(f16_image, 2, cpu.options());
    const Launch first(held);
    const Launch second(free);
    const cl::CommandQueue other(context(), cl::Device(runtime().device(), true));
    cl::UserEvent gate(context());
    held.plan.enqueue(other, first.bindings(), std::vector<cl::Event>{gate});
    other.flush();
    held.plan.enqueue(queue(), second.bindings());
    CHECK(is_staged(expect_right(second.outcome()), "DESTINATION"));
    gate.setStatus(CL_COMPLETE);
    other.finish();
    expect_right(first.outcome());
}

}  // namespace staging_test
