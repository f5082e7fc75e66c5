// Each path through the CPU kernels gives the reference's result, and is the path that was taken.
#include "ops/host_values.hpp"
#include "ops/paths.hpp"

#include <array>
#include <cmath>

namespace cpu_paths_test {

using namespace cases;

namespace {

const Kernels cpu{"cpu"};
const Path by_columns{"cpu_resize", {"lanes_are_columns"}};
const Path by_rows{"cpu_resize", {"lanes_are_rows"}};
const Path by_channels{"cpu_resize", {"lanes_are_channels"}};
const Path by_pixels{"cpu_sample", {"lanes_are_pixels"}};

const Resize nearest(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
const Resize cubic(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC);
const Resize lanczos(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);

// Under one vector; several bands; several tiles; fewer rows, which are blended as they are loaded.
const std::vector<Shapes> widening{{{2, 3, 2, 3}, {2, 3, 5, 7}},
                                   {{1, 1, 70, 20}, {1, 1, 150, 53}},
                                   {{1, 3, 3, 4100}, {1, 3, 4, 9001}},
                                   {{1, 3, 61, 17}, {1, 3, 7, 48}}};

// One group of rows that is not full; several bands; several tiles; more rows.
const std::vector<Shapes> narrowing{{{2, 3, 9, 70}, {2, 3, 4, 19}},
                                    {{1, 3, 300, 90}, {1, 3, 170, 33}},
                                    {{1, 3, 18, 5003}, {1, 3, 5, 1100}},
                                    {{1, 3, 7, 200}, {1, 3, 40, 17}}};

// The same by more than seven times, which is past the reach of most permutes.
const std::vector<Shapes> steeply_narrowing{{{2, 3, 9, 170}, {2, 3, 4, 19}},
                                            {{1, 3, 300, 290}, {1, 3, 170, 33}},
                                            {{1, 3, 18, 5003}, {1, 3, 5, 600}},
                                            {{1, 3, 7, 200}, {1, 3, 40, 17}}};

// Half a vector; one and a bit; several tiles; several slices.
const std::vector<Shapes> many_channels{{{2, 8, 3, 5}, {2, 8, 7, 9}},
                                        {{1, 19, 40, 30}, {1, 19, 9, 7}},
                                        {{1, 64, 3, 150}, {1, 64, 5, 333}},
                                        {{1, 2100, 2, 3}, {1, 2100, 3, 7}}};

const Resize opencv(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR);

// A job whose source has to be turned and mirrored to give what the reference is shown.
Job turned_job(Resize resize, const Forms& forms, const Shapes& shapes, int rotation, bool mirror,
               const JobOptions& options) {
    Values values = random_values(reference::element_count(shapes.from), 0, 255);
    std::transform(values.begin(), values.end(), values.begin(), [](double v) { return int(v); });
    const Operand source(forms.from, shapes.from, values);
    const Operand destination(forms.to, shapes.to);
    resize.tier = CLRS_TIER_PLAIN;
    Job job = resize_job(resize, upright_operand(forms.from, shapes.from, values, rotation, mirror),
                         destination, options);
    job.source.emplace(source, input_poison);
    job.source->set_values(values);
    resize.tier = CLRS_TIER_AUTO;
    resize.rotation = rotation;
    resize.mirror = mirror ? 1 : 0;
    job.plan = options.runtime->plan(resize, source.tensor, destination.tensor);
    return job;
}

}  // namespace

TEST_CASE("a CPU widens rows with permutes", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    for (const Form& form : {f32, f32_nhwc}) {
        const Forms forms{form, viewed(form, shifted | padded)};
        expect_path(cpu, by_columns, nearest, forms, widening);
        for (const Resize& resize : {linear, cubic, lanczos}) {
            expect_path(cpu, by_columns, resize, forms, widening);
        }
    }
    expect_path(cpu, by_columns, linear, {f16, viewed(f16, shifted)}, widening);
}

TEST_CASE("a CPU narrows many rows at once", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    for (const Form& form : {f32, f32_nhwc}) {
        const Forms forms{viewed(form, shifted | padded), form};
        for (const Resize& resize : {linear, cubic, lanczos}) {
            expect_path(cpu, by_rows, resize, forms, narrowing);
        }
    }
}

TEST_CASE("a CPU narrows a little with permutes of several windows", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    const Path by_splits = with(by_columns, "split_windows");
    const Forms forms{viewed(f32, shifted | padded), f32};
    expect_path(cpu, by_splits, linear, forms,
                {{{2, 3, 9, 70}, {2, 3, 4, 35}}, {{1, 1, 3, 9001}, {1, 1, 7, 4400}}});
    expect_path(cpu, by_splits, nearest, forms, steeply_narrowing);
}

TEST_CASE("a CPU makes the short rows of several planes as one", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    const Path shared = with(by_columns, "planes_share_rows");
    const Forms forms{f32, viewed(f32, shifted | padded)};
    // Under one vector; a last slice that is not full; a source of single pixels.
    for (const Resize& resize : {nearest, linear}) {
        expect_path(cpu, shared, resize, forms,
                    {{{2, 16, 7, 7}, {2, 16, 14, 14}},
                     {{1, 131, 13, 13}, {1, 131, 9, 26}},
                     {{1, 19, 1, 1}, {1, 19, 5, 33}}});
    }
    expect_path(cpu, with(shared, "blended_on_load"), linear, forms,
                {{{1, 43, 30, 20}, {1, 43, 4, 37}}});
}

TEST_CASE("a CPU blends many channels side by side", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    for (const Form& to : {f16_nhwc, viewed(f16_nhwc, shifted | padded)}) {
        expect_path(cpu, by_channels, nearest, {f16_nhwc, to}, many_channels);
        for (const Resize& resize : {linear, cubic, lanczos}) {
            expect_path(cpu, by_channels, resize, {f16_nhwc, to}, many_channels);
        }
    }
}

TEST_CASE("a CPU blends planes as it loads them", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    const Resize trilinear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, CLRS_AXES_3D);
    expect_path(cpu, with(by_columns, "blended_on_load"), trilinear, {f32, f32},
                {{{2, 2, 3, 5, 19}, {2, 2, 7, 9, 41}}});
    expect_path(cpu, with(by_rows, "blended_on_load"), trilinear, {f32, f32},
                {{{1, 2, 9, 40, 70}, {1, 2, 4, 19, 21}}});
    expect_path(cpu, with(by_channels, "blended_on_load"), trilinear, {f16_nhwc, f16_nhwc},
                {{{1, 21, 3, 4, 5}, {1, 21, 5, 9, 7}}});
}

TEST_CASE("a CPU keeps to the 8-bit pipelines byte for byte", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    const Resize pillow(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    const Forms forms{viewed(u8_nhwc, shifted), viewed(u8_nhwc, padded)};
    for (const Resize& resize : {pillow, opencv}) {
        expect_path(cpu, by_columns, resize, forms, widening);
        expect_path(cpu, by_columns, resize, forms, {narrowing.begin(), narrowing.end() - 1});
    }
    expect_path(cpu, by_rows, pillow, forms, steeply_narrowing);
    const Path by_pairs = with(by_columns, "paired_taps");
    expect_path(cpu, with(by_pairs, "split_windows"), opencv, forms, steeply_narrowing);
    // A row of one window and a bit; a ratio that leaves every second tap without weight.
    expect_path(cpu, by_pairs, opencv, forms,
                {{{1, 3, 2, 6}, {1, 3, 9, 50}}, {{1, 3, 30, 90}, {1, 3, 10, 30}}});
    expect_path(cpu, by_channels, pillow, forms, many_channels);
}

TEST_CASE("a CPU stores a large result past its caches", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    // Rows start at every place in a cache line, and some end in the line that they start in.
    expect_path(cpu, with(by_columns, "streamed_stores"), linear, {f32, viewed(f32, shifted)},
                {{{1, 3, 40, 300}, {1, 3, 701, 1001}}});
    expect_path(cpu, by_columns, linear, {f32, viewed(f32, shifted)},
                {{{1, 8, 9, 3}, {1, 8, 30000, 9}}});
    expect_path(cpu, with(by_channels, "streamed_stores"), nearest,
                {f16_nhwc, viewed(f16_nhwc, shifted | padded)},
                {{{1, 67, 20, 30}, {1, 67, 250, 251}}});
}

TEST_CASE("a CPU preprocesses a picture in one launch", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    constexpr std::array<float, 3> mean{124, 116, 104};
    constexpr std::array<float, 3> deviation{58, 57, 56};
    Resize resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    resize.channel_count = 3;
    resize.mean = mean.data();
    resize.deviation = deviation.data();
    resize.target_start[3] = 2;
    resize.target_length[3] = 28;
    expect_path(cpu, by_rows, resize, {u8_nhwc, f16}, {{{2, 3, 70, 90}, {2, 3, 21, 33}}});
}

TEST_CASE("a CPU picks a pixel's channels, and zeroes unused lanes", "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    constexpr std::array<int32_t, 3> order{2, 0, 2};
    Resize resize = opencv;
    resize.channel_count = 3;
    resize.channel_order = order.data();
    const Form packed{CLRS_U8, nc4hw4};
    for (const Form& from : {u8_nhwc, packed}) {
        expect_path(cpu, by_columns, resize, {from, packed},
                    {{{2, 3, 5, 21}, {2, 3, 7, 37}}, {{1, 4, 5, 21}, {1, 3, 7, 37}}});
    }
}

TEST_CASE("a CPU loads the columns of a turned source", "[turns][resize][cpu][any-class]") {
    SKIP_ON_GPU();
    const Form form = GENERATE(f32, u8_nhwc);
    Resize resize = form.type == CLRS_U8 ? opencv : cubic;
    for (int turn = 0; turn < 8; ++turn) {
        const int rotation = 90 * (turn / 2);
        const Path path = rotation % 180 == 0 ? Path{"cpu_resize", {}, {"turned_columns"}}
                                              : with(by_rows, "turned_columns");
        // Under one vector, with taps past the edges; several tiles and bands.
        for (const Shapes& shapes :
             {Shapes{{2, 3, 6, 7}, {2, 3, 13, 11}}, Shapes{{1, 3, 90, 131}, {1, 3, 101, 600}}}) {
            CAPTURE(turn, shapes.from);
            resize.source_start[2] = turn % 3;
            expect_path(cpu, path, [&](const JobOptions& options) {
                return turned_job(resize, {form, form}, shapes, rotation, turn % 2 != 0, options);
            });
        }
    }
}

TEST_CASE("a CPU converts a frame's colours together, whichever way it is turned",
          "[frames][turns][resize][cpu][any-class]") {
    SKIP_ON_GPU();
    const auto frame = clresample::Tensor::frame(CLRS_PIXELS_NV12, 101, 93);
    const Values noise = random_values(frame.extent().bytes, 0, 255);
    const Bytes bytes(noise.begin(), noise.end());
    // Halving in both axes makes every sum exact, in any order.
    const clresample::Tensor destination(CLRS_F32, {1, 3, 44, 44});
    Resize resize = linear;
    resize.source_length[2] = resize.source_length[3] = 88;
    for (int turn = 0; turn < 8; ++turn) {
        CAPTURE(turn);
        resize.rotation = 90 * (turn / 2);
        resize.mirror = turn % 2;
        resize.source_start[2] = resize.source_start[3] = turn % 3;
        resize.tier = CLRS_TIER_TUNED;
        const clresample::Plan plan = cpu.options().runtime->plan(resize, frame, destination);
        CHECK(plan.kernels().at(0).name == std::string("cpu_resize"));
        resize.tier = CLRS_TIER_PLAIN;
        CHECK(result_of<float>(plan, destination, {bytes.data(), bytes.size(), nullptr, 0}) ==
              resized<float>(resize, frame, bytes, destination));
    }
}

TEST_CASE("a CPU samples a plane's pixels side by side", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    // Between them, a window's row has every length from 1 to 16 bytes.
    const auto [mode, form] = GENERATE(table<int32_t, Form>({{CLRS_MODE_NEAREST, Form{CLRS_U8}},
                                                             {CLRS_MODE_NEAREST, f16},
                                                             {CLRS_MODE_LINEAR, f16},
                                                             {CLRS_MODE_LINEAR, f32},
                                                             {CLRS_MODE_CUBIC, f32}}));
    // Short rows, which are joined; several tiles; several groups of channels.
    expect_path(cpu, by_pixels, Sample(CLRS_LIKE_TORCH, mode), {form, viewed(form, shifted)},
                {{{3, 1, 5, 6}, {3, 1, 9, 9}},
                 {{1, 2, 20, 31}, {1, 2, 37, 530}},
                 {{1, 37, 4, 4}, {1, 37, 3, 21}}});
}

TEST_CASE("a CPU samples a column of points as a row", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    for (const Form& form : {f32, f16_nhwc}) {
        expect_path(cpu, {"cpu_sample", {"one_long_row"}},
                    Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), {form, viewed(form, shifted)},
                    {{{2, 5, 7, 9}, {2, 5, 53, 1}}});
    }
}

TEST_CASE("a CPU loads only the wide pixels that a steep shrink reads",
          "[resize][cpu][any-class]") {
    SKIP_ON_GPU();
    // Whole vectors; a part of one; several tiles across.
    expect_path(cpu, with(by_channels, "listed_pixels"), linear, {f32_nhwc, f32_nhwc},
                {{{2, 32, 9, 41}, {2, 32, 4, 7}},
                 {{1, 19, 3, 50}, {1, 19, 7, 9}},
                 {{1, 600, 3, 200}, {1, 600, 2, 37}}});
    expect_path(cpu, {"cpu_resize", by_channels.taken, {"listed_pixels"}}, linear,
                {f32_nhwc, f32_nhwc}, {{{1, 32, 9, 41}, {1, 32, 4, 23}}});
}

TEST_CASE("a CPU samples a pixel's channels side by side", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    for (const int64_t channels : {3, 5, 16, 67}) {
        expect_path(
            cpu, {"cpu_sample", {"lanes_are_channels"}}, Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR),
            {f16_nhwc, viewed(f16_nhwc, shifted)}, {{{2, channels, 7, 9}, {2, channels, 5, 37}}});
    }
}

TEST_CASE("a CPU samples an 8-bit picture two taps at a time", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    const Path by_words{"cpu_picture", {}};
    Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    sample.warp = CLRS_WARP_PERSPECTIVE;
    for (const int64_t channels : {3, 4}) {
        // Under one vector; several tiles each way.
        expect_path(cpu, by_words, sample,
                    {viewed(u8_nhwc, shifted | padded), viewed(u8_nhwc, padded)},
                    {{{2, channels, 2, 2}, {2, channels, 3, 5}},
                     {{1, channels, 20, 61}, {2, channels, 35, 141}}});
    }

    constexpr std::array<int32_t, 3> order{2, 1, 0};
    constexpr std::array<float, 3> fill{114, 0, 255}, mean{124, 116, 104};
    sample.warp = CLRS_WARP_AFFINE;
    sample.antialias = 1;
    sample.channel_count = 3;
    sample.channel_order = order.data();
    sample.channel_fill = fill.data();
    sample.mean = mean.data();
    expect_path(cpu, by_words, sample, {u8_nhwc, f16},
                {{{1, 4, 30, 70}, {3, 3, 7, 19}}, {{2, 3, 9, 8}, {2, 3, 11, 33}}});
}

TEST_CASE("a CPU samples whole vectors inside the source", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    const Shape grid{1, 3, 48, 2};
    const Operand inner(f32, grid, random_values(reference::element_count(grid), -0.7, 0.7));
    for (const clrs_mode mode : {CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}) {
        expect_path(cpu, {"cpu_sample", {"inner_windows"}, {"masked_taps"}},
                    [&](const JobOptions& options) {
                        return sample_job(Sample(CLRS_LIKE_TORCH, mode), {f32, {1, 2, 20, 31}},
                                          inner, {f32, {1, 2, 3, 48}}, options);
                    });
    }
}

TEST_CASE("a CPU keeps a NaN out of the windows that only adjoin it", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    // The point is half a pixel left of the source, so its window holds column 1 with no weight.
    const double nan = std::nan("");
    const Operand point(f32, {1, 1, 1, 2}, {-1, 0});
    const Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    for (const Form& form : {f32, f16_nhwc}) {
        const Outcome outcome =
            expect_path(cpu, {"cpu_sample", {"masked_taps"}}, [&](const JobOptions& options) {
                return sample_job(sample,
                                  {form, {1, 2, 2, 2}, {2, nan, 6, nan, 4, 0, 12, HUGE_VAL}}, point,
                                  {form, {1, 2, 1, 1}}, options);
            });
        CHECK(outcome.values == std::vector<double>{2, 4});
    }
}

TEST_CASE("a CPU samples volumes, and through matrices and flows", "[sample][cpu][any-class]") {
    SKIP_ON_GPU();
    Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const Path vectors{"cpu_sample", {}};
    const Forms forms{f32, viewed(f32, shifted)};
    expect_path(cpu, vectors, sample, forms, {{{2, 2, 4, 5, 6}, {2, 2, 3, 7, 35}}});
    for (const clrs_warp warp : {CLRS_WARP_AFFINE, CLRS_WARP_FLOW}) {
        sample.warp = warp;
        expect_path(cpu, vectors, sample, forms, {{{2, 2, 21, 40}, {2, 2, 21, 40}}});
    }
}

TEST_CASE("what has nothing side by side is left to the other kernels", "[cpu][any-class]") {
    SKIP_ON_GPU();
    const Forms gappy{viewed(f32, spaced), f32};
    const Shapes shapes{{1, 2, 5, 6}, {1, 2, 7, 19}};
    expect_path(cpu, {"interp", {}}, linear, gappy, {shapes});
    expect_path(cpu, {"grid_sample", {}}, Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), gappy,
                {shapes});
}

}  // namespace cpu_paths_test
