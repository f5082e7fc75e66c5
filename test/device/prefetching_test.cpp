// A prefetch changes no result, so only the launch shows whether it is planned.
#include "ops/launch/builder.hpp"
#include "ops/resize_request.hpp"
#include "support/catch.hpp"
#include "support/imagined.hpp"
#include "tensor/tensor.hpp"

#include <clresample/clresample.hpp>

#include <cmath>
#include <cstring>

namespace {

using clresample::Resize;
using clresample::Tensor;

clrs::Lookahead lookahead_of(const Tensor& source, const Tensor& destination,
                             const std::string& vendor = "NVIDIA") {
    const clrs::Capabilities device = imagined_device(vendor);
    Resize resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    resize.tier = CLRS_TIER_TUNED;
    const clrs::Blueprint blueprint = clrs::resize_request(
        resize, clrs::checked_tensor(source, "source"),
        clrs::checked_tensor(destination, "destination"))(clrs::Target(device));
    clrs::LaunchHeader header{};
    std::memcpy(&header, blueprint.launches.at(0).parameters.data(), sizeof header);
    return header.source_ahead;
}

}  // namespace

TEST_CASE("a source that is read whole and in order is prefetched, up to its end") {
    for (const clrs_layout layout : {CLRS_LAYOUT_NCHW, CLRS_LAYOUT_NHWC}) {
        const Tensor source(CLRS_F32, {3, 8, 201, 203}, layout);
        const clrs::Lookahead ahead = lookahead_of(source, {CLRS_F32, {3, 8, 402, 406}, layout});
        const auto bytes = double(source.extent().bytes);
        CHECK(ahead.lines * clrs::prefetched_line <= bytes);
        CHECK(ahead.lines * clrs::prefetched_line > 0.99 * bytes);
        // 32 KiB of traffic for each of 8 units, of which the source is a fifth.
        CHECK(std::abs(ahead.lead * clrs::prefetched_line / (8 * 32 * 1024 / 5.0) - 1) < 0.01);
    }
}

TEST_CASE("interleaved pixels are read in order on their way to planes") {
    const Tensor source(CLRS_F32, {3, 8, 201, 203}, CLRS_LAYOUT_NHWC);
    CHECK(lookahead_of(source, {CLRS_F32, {3, 8, 402, 406}, CLRS_LAYOUT_NCHW}).lines > 0);
}

TEST_CASE("no other source is prefetched") {
    const Tensor source(CLRS_F32, {3, 8, 201, 203}, CLRS_LAYOUT_NCHW);
    const Tensor larger(CLRS_F32, {3, 8, 402, 406}, CLRS_LAYOUT_NCHW);
    Tensor cropped = source;
    cropped.shape[3] = 100;
    Tensor flipped = source;
    flipped.strides[2] = -flipped.strides[2];
    Tensor channels_first = source;
    channels_first.strides[0] = source.strides[1];
    channels_first.strides[1] = 3 * source.strides[1];
    CHECK(lookahead_of(cropped, larger).lines == 0);
    CHECK(lookahead_of(flipped, larger).lines == 0);
    CHECK(lookahead_of(channels_first, larger).lines == 0);
    CHECK(lookahead_of(source, {CLRS_F32, {3, 8, 40, 406}, CLRS_LAYOUT_NCHW}).lines == 0);
    CHECK(lookahead_of(source, larger, "a phone").lines == 0);
}
