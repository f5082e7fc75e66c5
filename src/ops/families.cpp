#include "ops/families.hpp"

#include "ops/plain/resize.hpp"
#include "ops/plain/sample.hpp"
#include "ops/resize/convolve/convolve.hpp"
#include "ops/resize/cpu/cpu_resize.hpp"
#include "ops/resize/labels/labels.hpp"
#include "ops/resize/picture/picture.hpp"
#include "ops/resize/rows/rows.hpp"
#include "ops/sample/cpu/cpu_sample.hpp"
#include "ops/sample/direct/grid_sample.hpp"
#include "ops/sample/patch/grid_patch.hpp"
#include "ops/sample/picture/grid_picture.hpp"
#include "ops/sample/pool/box_pool.hpp"
#include "tensor/frame.hpp"

namespace clrs {
namespace {

// The tuned families. Each declines what it is not made for, and the first that does not decline
// is taken. The plain tier takes what is left.
constexpr std::array resize_families{cpu_resize_launch, labels_launch,   picture_launch,
                                     rows_launch,       convolve_launch, convolve_fixed_launch};
constexpr std::array sample_families{box_pool_launch,     cpu_picture_launch, cpu_sample_launch,
                                     grid_picture_launch, grid_patch_launch,  grid_sample_launch};

// Up to cubic in 3-D, walking all taps costs less than going through memory between passes.
constexpr int64_t most_taps_worth_walking = 64;
// Past cubic, converting each pixel of a frame once costs less than converting each tap.
constexpr int64_t most_taps_worth_converting = 16;
// A wide filter in 2-D needs no scratch until too few work-items would each run for too long.
constexpr int64_t most_taps_without_scratch = 4096;

template <class Families, class Work>
std::optional<Launch> first_launch(const Families& families, const Target& target,
                                   const Work& work) {
    if (target.tier == CLRS_TIER_PLAIN) {
        return std::nullopt;
    }
    for (const auto family : families) {
        std::optional<Launch> launch = family(target, work);
        if (launch && launch->argument_bytes() <= target.device.max_parameter_bytes) {
            return launch;
        }
    }
    return std::nullopt;
}

}  // namespace

bool converts_first(const Target& target, const Pass& pass) {
    return target.tier != CLRS_TIER_PLAIN && is_yuv(pass.source) &&
           int64_t{pass.axis(2).taps} * pass.axis(3).taps > most_taps_worth_converting;
}

std::optional<Launch> resize_launch(const Target& target, const Pass& pass) {
    // The tuned kernels' tables of a long axis would outweigh the tensors.
    if (!pass.has_long_axis()) {
        if (std::optional<Launch> launch = first_launch(resize_families, target, pass)) {
            return launch;
        }
    }
    if (converts_first(target, pass)) {
        return std::nullopt;
    }
    // No tuned kernel takes x first in float, but two launches of one beat a walk over both axes.
    if (target.tier != CLRS_TIER_PLAIN && pass.finish.quantize == Quantize::each_pass) {
        return plain_resize_launch(target, pass, 0);
    }
    const bool is_yuv_or_labels = is_yuv(pass.source) || pass.finish.compares();
    const bool spares_scratch =
        (is_yuv_or_labels || target.tier == CLRS_TIER_PLAIN) && pass.tables.pass_order.size() < 3;
    return plain_resize_launch(
        target, pass, spares_scratch ? most_taps_without_scratch : most_taps_worth_walking);
}

Launch sample_launch(const Target& target, const Sampling& sampling) {
    if (std::optional<Launch> launch = first_launch(sample_families, target, sampling)) {
        return std::move(*launch);
    }
    return takes_boxes(sampling.sample) ? plain_boxes_launch(target, sampling)
                                        : plain_sample_launch(target, sampling);
}

}  // namespace clrs
