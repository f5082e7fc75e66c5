// What planning refuses. `supports` must say the same, and neither may compile anything.
#include "ops/cases.hpp"
#include "support/refusal.hpp"

#include <array>
#include <cmath>

namespace bad_requests_test {

using namespace cases;
using clresample::Tensor;

namespace {

uint64_t programs_built() {
    const clrs_cache_info info = runtime().cache_info();
    return info.compiled + info.loaded;
}

template <class Supports, class Plan, class... Arguments>
void expect_both_refuse(const Refusal& refusal, Supports supports, Plan plan,
                        const Arguments*... arguments) {
    const uint64_t before = programs_built();
    clrs_plan* result = nullptr;
    const std::string asked = expect_refusal(
        refusal, [&](clrs_error* error) { return supports(runtime().get(), arguments..., error); });
    const std::string planned = expect_refusal({refusal.status, {}}, [&](clrs_error* error) {
        return plan(runtime().get(), arguments..., &result, error);
    });
    CHECK(asked == planned);
    CHECK(result == nullptr);
    CHECK(programs_built() == before);
}

struct ResizeRequest {
    Resize resize{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    Tensor source{CLRS_F32, {2, 3, 11, 13}};
    Tensor destination{CLRS_F32, {2, 3, 17, 19}};

    void refused(const Refusal& refusal) const {
        expect_both_refuse(refusal, clrs_resize_supports, clrs_resize_plan, &resize, &source,
                           &destination);
    }
};

struct SampleRequest {
    Sample sample{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    Tensor source{CLRS_F32, {2, 3, 11, 13}};
    Tensor coordinates{CLRS_F32, {2, 17, 19, 2}};
    Tensor destination{CLRS_F32, {2, 3, 17, 19}};

    void refused(const Refusal& refusal) const {
        expect_both_refuse(refusal, clrs_sample_supports, clrs_sample_plan, &sample, &source,
                           &coordinates, &destination);
    }
};

}  // namespace

TEST_CASE_METHOD(ResizeRequest, "mismatched shapes and types are refused", "[refusal][any-class]") {
    SECTION("an axis that is not resized") {
        destination = Tensor(CLRS_F32, {2, 41, 17, 19});
        refused(invalid("axis 1", "3", "41"));
    }
    SECTION("rank") {
        destination = Tensor(CLRS_F32, {2, 3, 1, 17, 19});
        refused(invalid("rank"));
    }
    SECTION("something from nothing") {
        source = Tensor(CLRS_F32, {2, 3, 0, 13});
        refused(invalid("source.shape[2]"));
    }
    SECTION("blending a type that is only copied") {
        source = Tensor(CLRS_I32, {2, 3, 11, 13});
        destination = Tensor(CLRS_I32, {2, 3, 17, 19});
        refused({CLRS_UNSUPPORTED, {"i32"}});
    }
    SECTION("converting a type that is only copied") {
        resize = Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
        destination = Tensor(CLRS_I64, {2, 3, 17, 19});
        refused({CLRS_UNSUPPORTED, {"i64"}});
    }
}

TEST_CASE_METHOD(ResizeRequest, "a scale must be positive and finite", "[refusal][any-class]") {
    using Row = std::pair<double, const char*>;
    for (const auto& [scale, name] :
         {Row{0, "0"}, Row{-2.5, "-2.5"}, Row{std::nan(""), "nan"}, Row{HUGE_VAL, "inf"}}) {
        resize.has_scale[3] = 1;
        resize.scale[3] = scale;
        refused(invalid("scale", name));
    }
}

TEST_CASE_METHOD(ResizeRequest, "a bad field of a resize is named", "[refusal][any-class]") {
    const auto with = [this](const auto& change, const Refusal& refusal) {
        ResizeRequest request = *this;
        change(request.resize);
        request.refused(refusal);
    };
    with([](Resize& r) { r.filter[2] = 77; }, invalid("filter", "77"));
    with([](Resize& r) { r.map[3] = -5; }, invalid("map", "-5"));
    with([](Resize& r) { r.filter[2] = CLRS_FILTER_NEAREST, r.rounding[2] = 77; },
         invalid("rounding", "77"));
    with([](Resize& r) { r.edge = 77; }, invalid("edge", "77"));
    with([](Resize& r) { r.arithmetic = 77; }, invalid("arithmetic", "77"));
    with([](Resize& r) { r.integer_arithmetic = 77; }, invalid("integer_arithmetic", "77"));
    with([](Resize& r) { r.filter[2] = CLRS_FILTER_CUBIC, r.cubic_coefficient = NAN; },
         invalid("cubic_coefficient", "nan"));
    with([](Resize& r) { r.filter[2] = CLRS_FILTER_LANCZOS, r.lanczos_lobes = -3; },
         invalid("lanczos_lobes", "-3"));
    with([](Resize& r) { r.map[2] = CLRS_MAP_STEP_OFFSET, r.step[2] = NAN; },
         invalid("step", "nan"));
    with([](Resize& r) { r.map[2] = CLRS_MAP_PIXEL_OFFSET, r.offset[2] = HUGE_VAL; },
         invalid("offset", "inf"));
    with([](Resize& r) { r.map[2] = CLRS_MAP_CROP, r.roi_end[2] = NAN; },
         invalid("roi_end", "nan"));
    with([](Resize& r) { r.source_start[2] = -4; }, invalid("source_start", "-4"));
    with([](Resize& r) { r.source_length[3] = 14; }, invalid("source_length", "14"));
    with([](Resize& r) { r.target_length[3] = -6; }, invalid("target_length", "-6"));
}

TEST_CASE_METHOD(ResizeRequest, "bad values for the channels are named", "[refusal][any-class]") {
    const std::array<int32_t, 3> order{0, 3, 1};
    const std::array<float, 3> values{1, 0, 1};
    resize.channel_count = 3;
    SECTION("a channel that the source lacks") {
        resize.channel_order = order.data();
        refused(invalid("channel_order", "3"));
    }
    SECTION("a deviation of zero") {
        resize.deviation = values.data();
        refused(invalid("deviation", "0"));
    }
    SECTION("too few") {
        resize.mean = values.data();
        resize.channel_count = 2;
        refused(invalid("channel_count", "2", "3"));
    }
    SECTION("on an axis that is not there") {
        resize.mean = values.data();
        resize.channel_axis = 4;
        refused(invalid("channel_axis", "4"));
    }
}

TEST_CASE_METHOD(ResizeRequest, "a bad tensor is refused by name", "[refusal][any-class]") {
    SECTION("a stride that splits an element") {
        source.strides[2] = 54;
        refused(invalid("source", "strides", "54"));
    }
    SECTION("a type that is none") {
        destination.type = 77;
        refused(invalid("destination", "type", "77"));
    }
    SECTION("an image format of another type") {
        source = Tensor(CLRS_F32, {2, 3, 11, 13}, mnn_image);
        source.image_format.image_channel_data_type = CL_UNSIGNED_INT8;
        refused(invalid("source", "image_format"));
    }
}

TEST_CASE_METHOD(ResizeRequest, "a destination may not overlap itself", "[refusal][any-class]") {
    SECTION("a zero stride") {
        destination.strides[0] = 0;
    }
    SECTION("rows that are one element short") {
        destination.strides[2] -= 4;
    }
    SECTION("slices that share lanes") {
        destination = Tensor(CLRS_F32, {2, 3, 17, 19}, nc4hw4);
        destination.strides[3] = 12;
    }
    SECTION("items that share texels") {
        destination = Tensor(CLRS_F32, {2, 3, 17, 19}, mnn_image);
        destination.step_y[0] = 16;
    }
    refused(invalid("destination", "overlap"));
}

TEST_CASE_METHOD(ResizeRequest, "what is past a limit is refused at once", "[refusal][any-class]") {
    SECTION("an image") {
        destination = Tensor(CLRS_F16, {2, 3, 17, 300000}, mnn_image);
        refused({CLRS_IMAGE_TOO_LARGE, {"destination", "300000"}});
    }
    SECTION("a length") {
        destination.shape[3] = int64_t{1} << 40;
        refused({CLRS_OVER_LIMIT, {"1099511627776"}});
    }
    SECTION("a tap count") {
        resize = Resize(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
        resize.has_scale[3] = 1;
        resize.scale[3] = 1e-8;
        refused({CLRS_OVER_LIMIT, {"taps"}});
    }
    SECTION("a size that overflows") {
        source.strides[2] = int64_t{1} << 62;
        refused({CLRS_OVER_LIMIT, {"source"}});
    }
    SECTION("four axes that blend") {
        resize = Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
        std::fill_n(resize.filter, 4, CLRS_FILTER_LINEAR);
        destination = Tensor(CLRS_F32, {5, 7, 17, 19});
        refused({CLRS_UNSUPPORTED, {"blend"}});
    }
}

TEST_CASE_METHOD(SampleRequest, "a wrong grid is refused with both shapes",
                 "[refusal][any-class]") {
    const Shape shape = GENERATE(Shape{17, 19, 2}, Shape{2, 1, 17, 19, 3}, Shape{5, 17, 19, 2},
                                 Shape{2, 17, 19, 3}, Shape{2, 2, 17, 19}, Shape{2, 19, 17, 2});
    sample.warp = EACH(CLRS_WARP_GRID, CLRS_WARP_FLOW, CLRS_WARP_AFFINE);
    coordinates = Tensor(CLRS_F32, shape);
    refused(invalid(text(shape), "2x3x1"));
}

TEST_CASE_METHOD(SampleRequest, "a bad request to sample is named", "[refusal][any-class]") {
    const auto with = [this](const auto& change, const Refusal& refusal) {
        SampleRequest request = *this;
        change(request);
        request.refused(refusal);
    };
    using Request = SampleRequest;
    with([](Request& r) { r.sample.warp = 77; }, invalid("warp", "77"));
    with([](Request& r) { r.sample.filter = 77; }, invalid("filter", "77"));
    with([](Request& r) { r.sample.padding = 77; }, invalid("padding", "77"));
    with([](Request& r) { r.sample.arithmetic = 77; }, invalid("arithmetic", "77"));
    with([](Request& r) { r.sample.reserved = 77; }, invalid("reserved", "77"));
    with([](Request& r) { r.sample.filter = CLRS_FILTER_LANCZOS; }, {CLRS_UNSUPPORTED, {"filter"}});
    with(
        [](Request& r) {
            r.coordinates = Tensor(CLRS_U8, {2, 17, 19, 2});
        },
        {CLRS_UNSUPPORTED, {"coordinates", "u8"}});
    with(
        [](Request& r) {
            r.destination = Tensor(CLRS_F32, {2, 4, 17, 19});
        },
        invalid("2x3x11x13", "2x4x17x19"));
    with([](Request& r) { r.source = Tensor(CLRS_F32, {2, 3, 0, 13}); }, invalid("2x3x0x13"));
    with([](Request& r) { r.destination.strides[1] = 0; }, invalid("destination", "overlap"));
}

TEST_CASE_METHOD(SampleRequest, "a bad request for boxes or stages is named",
                 "[refusal][any-class]") {
    sample = Sample::roi_align(CLRS_LIKE_TORCH, 1, 2, true);
    coordinates = Tensor(CLRS_F32, {6, 5});
    destination = Tensor(CLRS_F32, {6, 3, 7, 7});
    const auto with = [this](const auto& change, const Refusal& refusal) {
        SampleRequest request = *this;
        change(request);
        request.refused(refusal);
    };
    using Request = SampleRequest;
    with([](Request& r) { r.sample.pool = 77; }, invalid("pool", "77"));
    with([](Request& r) { r.sample.spatial_scale = NAN; }, invalid("spatial_scale", "nan"));
    with([](Request& r) { r.sample.sampling_ratio = -2; }, invalid("sampling_ratio", "-2"));
    with([](Request& r) { r.sample.sampling_ratio = 513; }, {CLRS_OVER_LIMIT, {"513", "512"}});
    with([](Request& r) { r.sample.filter = CLRS_FILTER_CUBIC; }, {CLRS_UNSUPPORTED, {"linear"}});
    with([](Request& r) { r.sample.padding = CLRS_PADDING_WRAP; }, {CLRS_UNSUPPORTED, {"padding"}});
    with([](Request& r) { r.sample.antialias = 1; }, {CLRS_UNSUPPORTED, {"antialias", "matrices"}});
    with([](Request& r) { r.sample.batch_index_bytes = 2; }, invalid("batch_index_bytes", "2"));
    with([](Request& r) { r.sample.batch_index_bytes = 4; }, invalid("6x5", "6x4"));
    with([](Request& r) { r.coordinates.shape[0] = 5; }, invalid("5x5", "6x3x7x7"));
    with([](Request& r) { r.coordinates.shape[1] = 4; }, invalid("2x3x11x13", "batch"));
    with([](Request& r) { r.source.type = r.destination.type = CLRS_I32; },
         {CLRS_UNSUPPORTED, {"i32"}});
    with(
        [](Request& r) {
            r.source = r.destination = Tensor(CLRS_F32, {6, 3, 2, 7, 7});
        },
        invalid("rank 4"));

    static constexpr std::array<int32_t, 3> order{0, 3, 1};
    static constexpr std::array<float, 3> values{1, 0, HUGE_VALF};
    with([](Request& r) { r.sample.mean = values.data(); },
         invalid("sample.channel_count", "0", "3"));
    sample.channel_count = 3;
    with([](Request& r) { r.sample.channel_order = order.data(); },
         invalid("channel_order[1]", "3"));
    with([](Request& r) { r.sample.deviation = values.data(); }, invalid("deviation[1]", "0"));
    with([](Request& r) { r.sample.channel_fill = values.data(); },
         invalid("channel_fill[2]", "inf"));
}

TEST_CASE("affine_grid refuses matrices that do not fit the grid", "[refusal][any-class]") {
    const Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const Tensor grid(CLRS_F32, {2, 17, 19, 2});
    for (const Shape& shape : {Shape{2, 3, 4}, Shape{2, 3, 3}, Shape{5, 2, 3}, Shape{2, 3}}) {
        const Tensor matrices(CLRS_F32, shape);
        expect_both_refuse(invalid(text(shape), "2x17x19x2"), clrs_affine_grid_supports,
                           clrs_affine_grid_plan, &sample, &matrices, &grid);
    }
}

TEST_CASE("affine_grid writes no image", "[refusal][any-class]") {
    const Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    const Tensor matrices(CLRS_F32, {2, 2, 3});
    const Tensor grid(CLRS_F16, {2, 6, 5, 2}, CLRS_LAYOUT_MNN_GRID_IMAGE);
    expect_both_refuse({CLRS_UNSUPPORTED, {"only to a buffer"}}, clrs_affine_grid_supports,
                       clrs_affine_grid_plan, &sample, &matrices, &grid);
}

}  // namespace bad_requests_test
