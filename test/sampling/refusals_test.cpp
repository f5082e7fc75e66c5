#include "helpers.hpp"

#include <limits>

using namespace sampling_test;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Changes a request that is valid, checks the refusal, and starts afresh.
struct Request {
    Resize resize{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    clrs_tensor source = tensor({1, 2, 4, 6});
    clrs_tensor destination = tensor({1, 2, 8, 9});

    clrs::ResizeTables build() {
        return clrs::build_resize_tables(clrs::check_resize(resize, source, destination));
    }

    void refused(const std::string& cause, clrs_status status = CLRS_INVALID) {
        check_refused(status, cause, [&] { build(); });
        *this = {};
    }
};

}  // namespace

TEST_CASE_METHOD(Request, "values that are no enum are refused") {
    resize.filter[2] = 11;
    refused("resize.filter[2] is 11");
    resize.map[3] = -1;
    refused("resize.map[3] is -1");
    resize.rounding[3] = 4;
    refused("resize.rounding[3] is 4");
    resize.edge = 2;
    refused("resize.edge is 2");
    resize.arithmetic = 10;
    refused("resize.arithmetic is 10");
    resize.integer_arithmetic = -1;
    refused("resize.integer_arithmetic is -1");
}

TEST_CASE_METHOD(Request, "bad numbers are refused") {
    for (const double scale : {0.0, -1.0, infinity, double{not_a_number}}) {
        resize.has_scale[2] = 1;
        resize.scale[2] = scale;
        refused("resize.scale[2] is");
    }
    resize.map[2] = CLRS_MAP_STEP_OFFSET;
    resize.step[2] = infinity;
    refused("resize.step[2] is inf");
    resize.map[2] = CLRS_MAP_PIXEL_OFFSET;
    resize.offset[2] = 1e10;
    refused("resize.offset[2] is 1e+10", CLRS_OVER_LIMIT);
    resize.map[2] = CLRS_MAP_CROP;
    resize.roi_end[2] = not_a_number;
    refused("resize.roi_end[2] is nan");
    resize.filter[2] = CLRS_FILTER_CUBIC;
    resize.cubic_coefficient = infinity;
    refused("resize.cubic_coefficient is inf");
    resize.filter[2] = CLRS_FILTER_LANCZOS;
    resize.lanczos_lobes = 0;
    refused("resize.lanczos_lobes is 0");
    resize.fill = 1e39;
    refused("resize.fill is 1e+39");
}

TEST_CASE_METHOD(Request, "shapes and windows that do not fit are refused") {
    destination.rank = 3;
    refused("destination.rank is 3");
    resize.filter[4] = CLRS_FILTER_NEAREST;
    refused("resize.filter[4] is 1, but the tensors have rank 4");
    destination.shape[1] = 3;
    refused("axis 1 has length 2 in the source and 3 in the destination");
    resize.source_start[2] = 4;
    refused("resize.source_start[2] is 4");
    resize.source_start[2] = 1;
    resize.source_length[2] = 4;
    refused("resize.source_length[2] is 4");
    resize.target_start[3] = 9;
    refused("resize.target_start[3] is 9");
    resize.target_length[3] = -1;
    refused("resize.target_length[3] is -1");
    resize.target_start[3] = std::numeric_limits<int64_t>::min();
    refused("resize.target_start[3]", CLRS_OVER_LIMIT);
}

TEST_CASE_METHOD(Request, "a box must lie in the source") {
    const auto box = [&](int axis, double start, double end) {
        resize.map[axis] = CLRS_MAP_BOX;
        resize.roi_start[axis] = start;
        resize.roi_end[axis] = end;
    };
    box(3, 2.5, 6.5);
    refused(
        "the box on axis 3 is from 2.5 to 6.5: it must run forwards, within the source's 0 to 6");
    box(2, -0.25, 1);
    refused("from -0.25 to 1");
    box(2, 3, 1);
    refused("from 3 to 1");
    box(2, 0, not_a_number);
    refused("from 0 to nan");
    box(2, 0, 4);
    resize.source_start[2] = 1;
    refused("0 to 3");
    box(1, 0, 1);
    refused("resize.filter[1] is none");
    box(3, 0, 1e300);
    check_refused(CLRS_INVALID, "0 to 6", [&] { resize.by_scales(source, CLRS_AXES_2D, {1, 1}); });
}

TEST_CASE_METHOD(Request, "combinations that make no sense are refused") {
    resize.filter[2] = resize.filter[3] = CLRS_FILTER_NEAREST;
    resize.antialias = 1;
    refused("resize.antialias is 1");
    resize.filter[2] = CLRS_FILTER_AREA;
    resize.map[2] = CLRS_MAP_CORNERS;
    refused("resize.map[2] is 4");
    resize.has_scale[1] = 1;
    resize.scale[1] = 2;
    refused("resize.scale[1] is 2, but resize.filter[1] is none");
    resize.map[1] = CLRS_MAP_CROP;
    resize.roi_end[1] = 0.5;
    refused("resize.map[1] is 6 and moves pixels");
    resize.map[2] = CLRS_MAP_CORNERS_FRACTIONAL;
    resize.has_scale[2] = 1;
    resize.scale[2] = 0.25;
    refused("no room between the corners");
    resize.filter[0] = resize.filter[1] = CLRS_FILTER_LINEAR;
    destination = tensor({2, 3, 8, 9});
    refused("blends 4 axes", CLRS_UNSUPPORTED);
}

TEST_CASE_METHOD(Request, "8-bit pipelines refuse what they cannot do") {
    source.type = CLRS_U8;
    resize.integer_arithmetic = CLRS_LIKE_OPENCV;
    resize.antialias = 1;
    refused("resize.integer_arithmetic is opencv", CLRS_UNSUPPORTED);
    source.type = CLRS_U8;
    resize = Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC);
    resize.cubic_coefficient = -20;
    refused("overflow", CLRS_UNSUPPORTED);
}

TEST_CASE_METHOD(Request, "per-channel arrays are checked") {
    const float good[] = {1, 2};
    const float zero[] = {1, 0};
    const float unknown[] = {not_a_number, 1};
    const int32_t order[] = {1, 0, 2};
    resize.mean = good;
    refused("resize.channel_count is 0, but the destination has 2");
    resize.mean = good;
    resize.channel_axis = 4;
    refused("resize.channel_axis is 4");
    const auto two_channels = [&]() -> clrs_resize& {
        resize.channel_count = 2;
        return resize;
    };
    two_channels().mean = unknown;
    refused("resize.mean[0] is nan");
    two_channels().deviation = zero;
    refused("resize.deviation[1] is 0");
    two_channels().channel_fill = unknown;
    refused("resize.channel_fill[0] is nan");
    two_channels().channel_order = order + 1;
    refused("resize.channel_order[1] is 2");
    two_channels().channel_order = order;
    resize.source_length[1] = 1;
    refused("axis 1 cannot also be", CLRS_UNSUPPORTED);
}

TEST_CASE_METHOD(Request, "types that are only copied are only copied") {
    const float mean[] = {1, 2};
    const auto labels = [&] {
        resize = Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
        source.type = destination.type = CLRS_I32;
    };
    labels();
    CHECK(build().axes[3].kind == Kind::pick);
    destination.type = CLRS_F32;
    refused("the same type", CLRS_UNSUPPORTED);
    labels();
    resize.filter[3] = CLRS_FILTER_LINEAR;
    refused("must be nearest", CLRS_UNSUPPORTED);
    labels();
    resize.channel_count = 2;
    resize.mean = mean;
    refused("resize.mean", CLRS_UNSUPPORTED);
    for (const double fill : {0.5, 0x1p31}) {
        labels();
        resize.fill = fill;
        refused("cannot hold");
    }
}

TEST_CASE("limits are refused before any table is built") {
    constexpr int64_t longest = 1 << 26;
    const Resize smooth = line(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, CLRS_ANTIALIAS);
    const auto over = [](const std::string& cause, const Resize& resize, int64_t in, int64_t out) {
        check_refused(CLRS_OVER_LIMIT, cause, [&] { table(resize, in, out); });
    };
    over("destination has length 67108865", smooth, 2, longest + 1);
    over("source has length 67108865", line(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST), longest + 1, 2);
    over("65538 taps", smooth, 32769, 1);
    over("268435456 table entries", line(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC), 2, longest);
    over("resize.scale[0] is 1e-300", scaled(smooth, 1e-300), 2, 2);
    CHECK(table(smooth, 32768, 1).taps == 32768);
    CHECK(table(smooth, longest * 2, longest * 2).kind == Kind::keep);
}
