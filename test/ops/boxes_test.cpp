// RoIAlign and crop-and-resize.
#include "ops/boxes.hpp"

#include "ops/paths.hpp"
#include "support/launch.hpp"
#include "support/refusal.hpp"

#include <array>

namespace boxes_test {

using namespace cases;
using Values = std::vector<double>;

namespace {

Sample roi_align(int ratio, bool aligned) {
    return Sample::roi_align(CLRS_LIKE_TORCH, 1, ratio, aligned);
}

Operand squares() {
    Values values = ramp(16);
    for (double& value : values) {
        value *= value;
    }
    return {f32, {1, 1, 4, 4}, values};
}

Values pooled(const Sample& sample, const Values& boxes, int64_t side,
              const Operand& source = squares()) {
    const auto count = int64_t(boxes.size() / 5);
    return expect_sample(sample, source, boxes_of(boxes), {f32, {count, 1, side, side}}).values;
}

Job random_job(const Sample& sample, const Forms& forms, const Shapes& shapes,
               const Form& boxes = f32, const JobOptions& options = {}) {
    Draw draw(shapes.to[0]);
    return sample_job(sample, {forms.from, shapes.from},
                      boxes_of(random_boxes(draw, sample, shapes.from, shapes.to[0], true), boxes),
                      {forms.to, shapes.to}, options);
}

const Shapes proposals{{2, 5, 13, 17}, {12, 5, 3, 4}};

}  // namespace

TEST_CASE("RoIAlign gives the known answers", "[sample][boxes]") {
    CHECK(pooled(roi_align(1, true), {0, 1, 1, 3, 3}, 2) == Values{25, 36, 81, 100});
    CHECK(pooled(roi_align(1, false), {0, 1, 1, 3, 3}, 2) == Values{60.5, 76.5, 136.5, 160.5});

    const Values whole{0, 0, 0, 4, 4};
    CHECK(pooled(roi_align(0, true), whole, 1) == Values{77.5});
    CHECK(pooled(roi_align(1, true), whole, 1) == Values{60.5});
    CHECK(pooled(roi_align(2, true), whole, 1) == Values{77.5});

    const Values empty{0, 2, 2, 2, 2};
    CHECK(pooled(roi_align(0, true), empty, 1) == Values{0});
    CHECK(pooled(roi_align(2, true), empty, 1) == Values{60.5});
    CHECK(pooled(roi_align(0, false), empty, 1) == Values{160.5});

    CHECK(pooled(roi_align(1, true), {0, 3, 3, 1, 1}, 2) == Values{100, 81, 36, 25});
    CHECK(pooled(roi_align(1, true), {0, 3.5, 1, 6.5, 4}, 2) == Values{67, 0, 199, 0});
    CHECK(pooled(Sample::roi_align(CLRS_LIKE_TORCH, 0.25, 1, true), {0, 4, 4, 12, 12}, 2) ==
          Values{25, 36, 81, 100});
}

TEST_CASE("a whole number of pixels in a bin is that many samples", "[sample][boxes]") {
    const int64_t bins = GENERATE(3, 7, 11, 14);
    Values boxes;
    for (int64_t pixels = 1; pixels <= 7; ++pixels) {
        boxes.insert(boxes.end(), {0, 0, 0, double(pixels * bins), double(pixels * bins)});
    }
    pooled(roi_align(0, true), boxes, bins, {f32, {1, 1, 7 * bins, 7 * bins}});
}

TEST_CASE("max is the largest sample, or ONNX Runtime's largest tap", "[sample][boxes]") {
    const Operand eights(f32, {1, 1, 4, 4}, Values(16, 8));
    for (const auto& [like, expected] :
         {std::pair{CLRS_LIKE_TORCH, 8.0}, {CLRS_LIKE_ONNXRUNTIME, 2.0}}) {
        const Sample sample = Sample::roi_align(like, 1, 2, true, CLRS_POOL_MAX);
        CHECK(pooled(sample, {0, 0, 0, 4, 4}, 1, eights) == Values{expected});
        expect_right(enqueue(random_job(sample, {f32, f32}, proposals)));

        Operand holed = eights;
        holed.values[0] = std::nan("");
        CHECK(std::isnan(pooled(sample, {0, 0, 0, 4, 4}, 1, holed)[0]));
    }
}

TEST_CASE("crop-and-resize samples from corner to corner", "[sample][boxes]") {
    const Operand source(f32, {1, 1, 2, 2}, {1, 2, 3, 4});
    Sample sample = crop_and_resize();
    sample.fill = -1;
    CHECK(pooled(sample, {0, 0, 0, 1, 1}, 1, source) == Values{2.5});
    CHECK(pooled(sample, {0, 0, 0, 1, 1}, 3, source) == Values{1, 1.5, 2, 2, 2.5, 3, 3, 3.5, 4});
    CHECK(pooled(sample, {0, 1, 0, 0, 1}, 2, source) == Values{3, 4, 1, 2});
    CHECK(pooled(sample, {0, -1, -1, 1, 1}, 3, source) == Values{-1, -1, -1, -1, 1, 2, -1, 3, 4});

    sample.filter = CLRS_FILTER_NEAREST;
    CHECK(pooled(sample, {0, 0, 0, 1, 1}, 3, source) == Values{1, 2, 2, 3, 4, 4, 3, 4, 4});
    expect_right(enqueue(random_job(sample, {f32, f32}, proposals)));
}

TEST_CASE("odd boxes give the fill or NaN", "[sample][boxes]") {
    Sample sample = roi_align(GENERATE(0, 2), GENERATE(false, true));
    sample.fill = 7;
    const double nan = std::nan("");
    for (const double index : {-1.0, 1.0, 3e9, 1e30, HUGE_VAL, nan}) {
        CHECK(pooled(sample, {index, 0, 0, 4, 4, index, nan, 0, 4, 4}, 1) == Values{7, 7});
    }
    for (const double odd : {nan, HUGE_VAL, -HUGE_VAL}) {
        for (const double value : pooled(sample, {0, odd, 0, 4, 4, 0, 0, 0, 4, odd}, 2)) {
            CHECK(std::isnan(value));
        }
    }
    CHECK(pooled(sample, {0, -1e30, -1e30, 1e30, 1e30, 0, 1e9, 0, 2e9, 4}, 2) == Values(8, 7));
    CHECK(pooled(roi_align(0, true), {0, 3, 1, 1, 3}, 1) == Values{0});
}

TEST_CASE("an adaptive bin takes at most 512 samples each way", "[sample][boxes]") {
    // 512 samples of 1,536 pixels meet every third, from the second on.
    Values comb(1536);
    for (size_t x = 1; x < comb.size(); x += 3) {
        comb[x] = 1;
    }
    CHECK(pooled(roi_align(0, true), {0, 0, 0, 1536, 1}, 1, {f32, {1, 1, 1, 1536}, comb}) ==
          Values{1});
    pooled(roi_align(0, true), {0, 0, 0, 700, 30, 0, 3, 4, 9, 9}, 7, {f32, {1, 1, 30, 700}});
}

TEST_CASE("batch indices lie in the boxes, beside them, or nowhere", "[sample][boxes]") {
    Sample sample = roi_align(2, true);
    const Operand source(f32, {2, 1, 1, 1}, {10, 20});
    const Operand destination(f32, {2, 1, 1, 1});
    const Operand bare(f32, {2, 4}, {0, 0, 1, 1, 0, 0, 1, 1});
    CHECK(expect_sample(sample, source, bare, destination).values == Values{10, 20});
    CHECK(expect_sample(sample, {f32, {1, 1, 1, 1}, {10}}, bare, destination).values ==
          Values{10, 10});

    sample.batch_index_bytes = GENERATE(4, 8);
    const double far = sample.batch_index_bytes == 8 ? 0x1p32 : 0x1p30;
    CHECK(pooled(sample, {1, 0, 0, 1, 1, 0, 0, 0, 1, 1, -1, 0, 0, 1, 1, far, 0, 0, 1, 1}, 1,
                 source) == Values{20, 10, 0, 0});
    expect_right(run_on_host(
        random_job(sample, {f32, f32}, proposals, viewed(f32, shifted), {nullptr, true})));
}

TEST_CASE("boxes take other types, layouts and stages", "[sample][boxes][image]") {
    Sample sample = roi_align(0, true);
    expect_right(enqueue(random_job(sample, {f16_image, f16_image}, proposals, f16)));
    expect_right(enqueue(random_job(sample, {f16_nhwc, f16_nhwc}, {{2, 19, 9, 8}, {9, 19, 2, 3}})));

    const std::array<int32_t, 3> order{2, 1, 0};
    const std::array<float, 3> fill{114, 0, 255}, mean{124, 116, 104}, deviation{58, 57, -57};
    sample.channel_count = 3;
    sample.channel_order = order.data();
    sample.channel_fill = fill.data();
    sample.mean = mean.data();
    sample.deviation = deviation.data();
    expect_right(enqueue(random_job(sample, {u8_nhwc, f16}, {{1, 4, 30, 40}, {9, 3, 9, 20}})));
}

TEST_CASE("tuned boxes list their taps, unless there are too many", "[sample][boxes][any-class]") {
    const Kernels kernels{GENERATE("cpu", "gpu")};
    const auto expect = [&](const Path& path, const Form& form, const Shapes& shapes,
                            const Values& boxes) {
        expect_path(kernels, path, [&](const JobOptions& options) {
            return sample_job(roi_align(0, true), {form, shapes.from}, boxes_of(boxes),
                              {form, shapes.to}, options);
        });
    };
    // Several tiles, and a last block of channels that is not whole.
    expect({"box_pool", {}, {"unlisted_taps"}}, f32, {{2, 43, 9, 40}, {2, 43, 17, 18}},
           {1, -2, 1, 38.5, 12, 0, 3, 3, 4, 5});
    expect({"box_pool", {"unlisted_taps"}}, f32, {{1, 9, 40, 40}, {2, 9, 1, 2}},
           {0, -9, 1, 50, 7, 0, 2, -5, 9, 44});
    expect({"box_pool", {}}, f32_nhwc, {{1, 37, 9, 10}, {1, 37, 3, 17}}, {0, 1, 2, 8, 8.5});
}

TEST_CASE("no boxes make an empty output", "[sample][boxes][any-class]") {
    const Job job = sample_job(roi_align(2, true), squares(), {f32, {0, 5}}, {f32, {0, 1, 7, 7}});
    CHECK(job.plan.kernels().empty());
    job.plan.enqueue(queue(), {{}, {}});
}

TEST_CASE("one plan serves any number of boxes or matrices up to its size", "[sample][boxes]") {
    Sample sample = roi_align(2, true);
    sample.warp = EACH(CLRS_WARP_ROI_ALIGN, CLRS_WARP_AFFINE_PIXELS);
    const Shapes shapes{{1, 5, 30, 31}, {12, 5, GENERATE(3, 26), 25}};
    Draw draw(1);
    const Operand coordinates = sample.warp == CLRS_WARP_ROI_ALIGN
                                    ? boxes_of(random_boxes(draw, sample, shapes.from, 12, false))
                                    : Operand(f32, {12, 2, 3});
    const Job job = sample_job(sample, {f32, shapes.from}, coordinates, {f32, shapes.to});
    CHECK(job.plan.scratch_bytes() == 0);
    const Values all = expect_right(enqueue(job)).values;

    const auto floats = [](const Block& block) {
        const Values values = block.values().values;
        return std::vector<float>(values.begin(), values.end());
    };
    const std::vector<float> source = floats(*job.source);
    const std::vector<float> at = floats(*job.coordinates);
    for (const int count : {0, 1, 7, 12}) {
        CAPTURE(count);
        const size_t made = all.size() / 12 * count;
        Values expected = job.destination.values().values;
        std::copy_n(all.begin(), made, expected.begin());
        const Launch launch(job);
        job.plan.enqueue(queue(), launch.bindings().with_count(count));
        CHECK(launch.outcome().values == expected);

        // The memory need hold no more than is made.
        std::vector<float> few(made);
        job.plan.run(clresample::HostBindings(source.data(), 4 * source.size(), few.data(),
                                              4 * made, at.data(), 4 * at.size() / 12 * count)
                         .with_count(count));
        CHECK(std::equal(few.begin(), few.end(), all.begin()));
    }

    const Launch launch(job);
    for (const int count : {-1, 13}) {
        const clresample::Bindings bindings = launch.bindings().with_count(count);
        expect_refusal(invalid("count", std::to_string(count), "0 to 12"), [&](clrs_error* error) {
            return clrs_enqueue(job.plan.get(), queue()(), &bindings, 0, nullptr, nullptr, error);
        });
    }
    CHECK(launch.wrote_nothing());
}

TEST_CASE("bindings must fit a plan's counts and indices", "[sample][boxes][refusal]") {
    const auto refused = [](const Job& job, const clresample::Bindings& bindings,
                            const Refusal& refusal) {
        expect_refusal(refusal, [&](clrs_error* error) {
            return clrs_enqueue(job.plan.get(), queue()(), &bindings, 0, nullptr, nullptr, error);
        });
    };
    const Job grid = sample_job(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), {f32, {2, 3, 7, 9}},
                                {f32, {2, 11, 13, 2}}, {f32, {2, 3, 11, 13}});
    refused(grid, Launch(grid).bindings().with_count(1), invalid("has_count", "matrices or boxes"));

    Sample sample = roi_align(2, true);
    sample.batch_index_bytes = 8;
    const Job job = random_job(sample, {f32, f32}, proposals);
    const Launch launch(job);
    refused(job, launch.bindings().with_batch_indices({}), invalid("batch_indices", "NULL"));
    const cl::Buffer one_short(context(), CL_MEM_READ_ONLY, size_t{8} * 11);
    refused(job, launch.bindings().with_batch_indices(one_short),
            invalid("batch_indices", "overruns"));
}

}  // namespace boxes_test
