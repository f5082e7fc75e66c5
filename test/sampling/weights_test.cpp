#include "helpers.hpp"

#include <numeric>

using namespace sampling_test;
using clrs::Pipeline;
using clrs::Quantize;

namespace {

Resize exact(clrs_mode mode, uint32_t flags = 0) {
    return line(CLRS_LIKE_EXACT, mode, flags);
}

// What axis_table.hpp promises the kernels about one row.
bool row_is_sound(const clrs::AxisTable& axis, int32_t i) {
    const float* row = &axis.weights[static_cast<size_t>(i) * axis.taps];
    const int32_t count = axis.count[i];
    return count >= 1 && count <= axis.taps && axis.first[i] >= axis.lowest &&
           axis.first[i] + count - 1 <= axis.highest && row[0] != 0 && row[count - 1] != 0 &&
           std::all_of(row + count, row + axis.taps, [](float weight) { return weight == 0; }) &&
           std::abs(std::accumulate(row, row + count, 0.0) - 1) < 1e-5;
}

bool is_sound(const clrs::AxisTable& axis) {
    if (axis.kind == Kind::keep) {
        return true;
    }
    bool sound = axis.kind == Kind::blend &&
                 axis.weights.size() == static_cast<size_t>(axis.length) * axis.taps &&
                 axis.taps == *std::max_element(axis.count.begin(), axis.count.end());
    for (int32_t i = 0; sound && i < axis.length; ++i) {
        sound = row_is_sound(axis, i);
    }
    return sound;
}

clrs::ResizeTables bytes(const clrs_resize& resize, const Shape& from, const Shape& to) {
    return clrs::build_resize_tables(
        clrs::check_resize(resize, tensor(from, CLRS_U8), tensor(to, CLRS_F32)));
}

Resize picture(clrs_framework like, clrs_mode mode) {
    return Resize(like, mode, 0, 0b11);
}

}  // namespace

TEST_CASE("every filter, map, edge and arithmetic gives rows that keep the contract") {
    const clrs_filter filter = GENERATE(2, 3, 4, 5, 6, 7);
    const clrs_framework arithmetic = GENERATE(0, 1, 2, 3, 4, 5, 6, 7);
    const bool is_kernel = filter <= CLRS_FILTER_BOX;
    Resize resize = exact(CLRS_MODE_LINEAR);
    resize.filter[0] = filter;
    resize.arithmetic = arithmetic;
    resize.step[0] = -2.3;
    resize.offset[0] = 9.7;
    resize.roi_start[0] = -0.2;
    resize.scale[0] = 0.6;
    for (clrs_map map = 0; map <= (is_kernel ? CLRS_MAP_STEP_OFFSET : 0); ++map) {
        for (int options = 0; options < 8; ++options) {
            resize.map[0] = map;
            resize.edge = options & 1;
            resize.antialias = is_kernel ? options >> 2 : 0;
            for (const auto& [in, out] : {std::pair{1, 5}, {7, 1}, {2, 9}, {9, 9}, {37, 10}}) {
                resize.has_scale[0] = in > 1 ? (options >> 1) & 1 : 0;
                CAPTURE(filter, arithmetic, map, options, in, out);
                REQUIRE(is_sound(table(resize, in, out)));
            }
        }
    }
}

TEST_CASE("every arithmetic follows the documented map") {
    Resize resize = scaled(exact(CLRS_MODE_LINEAR), 0.45);
    resize.arithmetic = GENERATE(0, 1, 2, 3, 4, 5, 6, 7);
    resize.step[0] = 1.5;
    resize.offset[0] = 0.25;
    resize.roi_start[0] = 0.75;
    resize.roi_end[0] = 0.25;
    // From 9 to 4, each map's coordinate at output 0 and its step.
    const std::pair<double, double> lines[] = {
        {0.5 / 0.45 - 0.5, 1 / 0.45},
        {0, 1 / 0.45},
        {0.5 / 0.45 - 0.5, 1 / 0.45},
        {4 - 1.5 / 0.45, 1 / 0.45},
        {0, 8.0 / 3},
        {0, 8 / 3.05},
        {6, -4.0 / 3},
        {0.25 / 0.45 - 0.25, 1 / 0.45},
        {0.25, 1.5},
    };
    for (clrs_map map = 0; map <= CLRS_MAP_STEP_OFFSET; ++map) {
        CAPTURE(resize.arithmetic, map);
        resize.map[0] = map;
        const auto [start, step] = lines[map];
        check_close(ramp_through(table(resize, 9, 4)),
                    {start, start + step, start + 2 * step, start + 3 * step});
    }
}

TEST_CASE("known weights") {
    check_close(ramp_through(table(exact(CLRS_MODE_LINEAR, CLRS_ANTIALIAS), 8, 3)),
                {1.10526, 3.5, 5.89474});
    CHECK(ramp_through(table(scaled(exact(CLRS_MODE_LINEAR), 1.5), 5, 7))[1] == 0.5);
    CHECK(ramp_through(table(exact(CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS), 5, 1)) == Values{0});
    check_close(ramp_through(table(exact(CLRS_MODE_AREA), 5, 2)), {0.8, 3.2});
    check_close(ramp_through(table(line(CLRS_LIKE_TORCH, CLRS_MODE_AREA), 5, 2)), {1, 3});
    // Pixel 2 lies on the border of the two boxes, and belongs to the first.
    check_close(ramp_through(table(exact(CLRS_MODE_BOX), 5, 2)), {1, 3.5});
    const auto cubic = table(exact(CLRS_MODE_CUBIC), 8, 4);
    CHECK(Values(&cubic.weights[4], &cubic.weights[8]) == Values{-0.0625, 0.5625, 0.5625, -0.0625});
    const auto lanczos = table(exact(CLRS_MODE_LANCZOS), 8, 4);
    check_close(Values(&lanczos.weights[6], &lanczos.weights[9]), {0.024457, -0.135870, 0.611413});
}

TEST_CASE("ggml's antialiasing with corners stops its window short") {
    // The step is 2.5, so output 1 is at 2.5 and output 0 leaves out pixel 2.
    const Resize resize =
        line(CLRS_LIKE_GGML, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS | CLRS_ANTIALIAS);
    check_close(ramp_through(table(resize, 6, 3)), {0.6 / 1.6, 2.5, 8.0 / 1.8});
}

TEST_CASE("taps are as few as can be") {
    CHECK(table(exact(CLRS_MODE_LINEAR, CLRS_ANTIALIAS), 100, 333).taps == 2);
    CHECK(table(exact(CLRS_MODE_LINEAR, CLRS_ANTIALIAS), 100, 50).taps == 4);
    CHECK(table(exact(CLRS_MODE_LINEAR, CLRS_ANTIALIAS), 100'000, 100).taps == 2000);
    CHECK(table(exact(CLRS_MODE_AREA), 100, 25).taps == 4);
    const auto on_centres = table(exact(CLRS_MODE_LANCZOS), 9, 3);
    CHECK(on_centres.kind == Kind::blend);
    CHECK(on_centres.taps == 1);
}

TEST_CASE("only the identity is kept") {
    CHECK(table(exact(CLRS_MODE_CUBIC), 9, 9).kind == Kind::keep);
    CHECK(table(scaled(exact(CLRS_MODE_LINEAR), 1.05), 9, 9).kind == Kind::blend);
    CHECK(table(scaled(line(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), 1.05), 9, 9).kind == Kind::keep);
    const Resize all_axes(CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_LINEAR, 0, 0b1111);
    CHECK(tables(all_axes, {2, 3, 4, 5}, {2, 3, 8, 10}).pass_order == std::vector{3, 2});
}

TEST_CASE("an 8-bit source goes through its framework's pipeline, whatever the destination") {
    const auto pillow = bytes(picture(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR), {2, 2}, {4, 4});
    CHECK(pillow.pipeline == Pipeline::fixed_point);
    CHECK(pillow.pass_order == std::vector{1, 0});
    CHECK(pillow.axes[1].fixed_bits == 22);
    CHECK(pillow.axes[1].fixed_weights ==
          Indices{4 << 20, 0, 3 << 20, 1 << 20, 1 << 20, 3 << 20, 4 << 20, 0});
    CHECK(bytes(picture(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR), {201, 2}, {4, 4}).pass_order ==
          std::vector{0, 1});

    const auto torch = bytes(picture(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), {8, 2}, {4, 4});
    CHECK(torch.axes[0].fixed_bits == 15);
    CHECK(torch.axes[1].fixed_bits == 14);

    const auto opencv = bytes(picture(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), {2, 2}, {2, 4});
    CHECK(opencv.pipeline == Pipeline::opencv_linear);
    CHECK(opencv.axes[0].fixed_weights == Indices{2048, 0, 2048, 0});
    CHECK(opencv.axes[1].first == Indices{-1, 0, 0, 1});
    CHECK(opencv.axes[1].fixed_weights == Indices{512, 1536, 1536, 512, 512, 1536, 1536, 512});

    const auto area = picture(CLRS_LIKE_OPENCV, CLRS_MODE_AREA);
    CHECK(bytes(area, {9, 2}, {4, 4}).pipeline == Pipeline::opencv_linear);
    CHECK(bytes(area, {9, 9}, {4, 4}).quantize == Quantize::nearest_even);
    CHECK(bytes(picture(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC), {9, 9}, {4, 4}).quantize ==
          Quantize::none);
    CHECK(tables(area, {9, 9}, {4, 4}).quantize == Quantize::none);
}
