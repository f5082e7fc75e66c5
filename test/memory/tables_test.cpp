// What planning a resize takes of the host's memory, short of compiling.
#include "common/failure.hpp"
#include "memory/heap.hpp"
#include "ops/resize_request.hpp"
#include "support/catch.hpp"
#include "support/imagined.hpp"
#include "tensor/tensor.hpp"

#include <clresample/clresample.hpp>

namespace {

using clresample::Resize;
using clresample::Tensor;

constexpr int64_t huge = 30'000'000;
// Enough for the text of a program or two.
constexpr int64_t little = 500'000;

clrs::Request request_of(const Resize& resize, const Tensor& source, const Tensor& destination) {
    return clrs::resize_request(resize, clrs::checked_tensor(source, "source"),
                                clrs::checked_tensor(destination, "destination"));
}

int64_t uploaded_bytes(const clrs::Request& request, const clrs::Capabilities& device) {
    size_t words = 0;
    request(clrs::Target(device)).launches.at(0).tables.drain([&](size_t at, const auto& piece) {
        CHECK(at == words);
        words += piece.size();
    });
    return static_cast<int64_t>(words * sizeof(int32_t));
}

}  // namespace

TEST_CASE("a resize that the device refuses builds no table") {
    clrs::Capabilities device = imagined_device("a phone");
    const auto refused = [&](const std::string& cause, const Tensor& from, const Tensor& to) {
        const HeapMeter heap;
        CHECK_THROWS_WITH(
            request_of(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), from, to)(clrs::Target(device)),
            Mentions(cause));
        CHECK(heap.peak() < little);
    };
    const Tensor small(CLRS_F32, {1, 1, 8, 8});
    const Tensor wide(CLRS_F32, {1, 1, 8, huge});
    Tensor overlapping = wide;
    overlapping.strides[3] = 0;
    refused("overlaps itself", small, overlapping);
    refused("needs an image", small, {CLRS_F32, {1, 1, 8, huge}, CLRS_LAYOUT_MNN_IMAGE});
    device.readable_formats.clear();
    refused("cannot read", {CLRS_F32, {1, 1, 8, 8}, CLRS_LAYOUT_MNN_IMAGE}, wide);
    device.has_int64 = false;
    refused("64-bit integers", small, {CLRS_F32, {1, 1, 100, huge}});
}

TEST_CASE("outputs that are cut off get no rows") {
    const clrs::Capabilities device = imagined_device("NVIDIA");
    const auto plan_corner = [&](Resize resize, clrs_type type, int64_t source_width = 8) {
        resize.target_length[3] = huge;
        resize.target_start[3] = -huge / 2;
        const HeapMeter heap;
        const clrs::Blueprint blueprint = request_of(resize, {type, {1, 1, 8, source_width}},
                                                     {type, {1, 1, 8, 8}})(clrs::Target(device));
        CHECK(blueprint.launches.size() == 1);
        CHECK(heap.peak() < little);
    };
    for (const clrs_framework like : {CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME, CLRS_LIKE_TORCH,
                                      CLRS_LIKE_OPENCV, CLRS_LIKE_PILLOW}) {
        for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}) {
            CAPTURE(like, mode);
            plan_corner(Resize(like, mode), CLRS_U8);
            plan_corner(Resize(like, mode), CLRS_F32);
        }
    }
    Resize roi(CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_LINEAR);
    roi.map[3] = CLRS_MAP_CROP;
    roi.roi_start[3] = -0.5;
    plan_corner(roi, CLRS_F32);
    plan_corner(Resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST), CLRS_F32, huge);
}

TEST_CASE("a long table exists twice at most, and a request keeps none") {
    // Past the lengths for which the CPU kernels lay out tables of their own.
    constexpr int64_t outputs = 2'200'000;
    constexpr int64_t table_bytes = outputs * 4 * sizeof(int32_t);
    const clrs::Capabilities device = imagined_device(GENERATE("NVIDIA", "a CPU"));
    const HeapMeter heap;
    const clrs::Request request =
        request_of(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, 0, 0b10), {CLRS_F32, {3, outputs / 2}},
                   {CLRS_F32, {3, outputs}});
    CHECK(uploaded_bytes(request, device) >= 12 * outputs);
    CHECK(heap.peak() < 2 * table_bytes + little);
    CHECK(heap.held() < little);
}

TEST_CASE("planning a single long line takes less than its tensors do") {
    constexpr int64_t outputs = 20'000'000;
    const clrs::Capabilities device = imagined_device(GENERATE("NVIDIA", "a CPU"));
    const HeapMeter heap;
    const int64_t bytes =
        uploaded_bytes(request_of(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, 1),
                                  {CLRS_F32, {outputs / 2}}, {CLRS_F32, {outputs}}),
                       device);
    CHECK(bytes >= 4 * outputs);
    CHECK(bytes + heap.peak() < 6 * outputs);
}
