#include "sampling/grid_rules.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/limits.hpp"
#include "sampling/names.hpp"

namespace clrs {
namespace {

void check_roi_align(const clrs_sample& sample) {
    check_enum({"sample.pool"}, sample.pool, CLRS_POOL_MAX, "clrs_pool");
    check_scale({"sample.spatial_scale"}, sample.spatial_scale);
    require(sample.sampling_ratio >= 0, "sample.sampling_ratio is ", sample.sampling_ratio,
            ": it must be positive, or 0 to adapt to each box");
    if (sample.sampling_ratio > most_bin_samples) {
        fail(CLRS_OVER_LIMIT, "sample.sampling_ratio is ", sample.sampling_ratio, ": the limit is ",
             most_bin_samples);
    }
}

void check_box_fields(const clrs_sample& sample) {
    const bool crops = sample.warp == CLRS_WARP_CROP_AND_RESIZE;
    if (sample.filter != CLRS_FILTER_LINEAR && !(crops && sample.filter == CLRS_FILTER_NEAREST)) {
        fail(CLRS_UNSUPPORTED, "sample.filter is ", sample.filter, ", but ",
             crops ? "crop-and-resize is linear or nearest" : "RoIAlign is linear");
    }
    if (sample.padding != CLRS_PADDING_ZEROS) {
        fail(CLRS_UNSUPPORTED, "sample.padding is ", sample.padding,
             ", but boxes find only the fill outside the source");
    }
    const int32_t bytes = sample.batch_index_bytes;
    require(bytes == 0 || bytes == 4 || bytes == 8, "sample.batch_index_bytes is ", bytes,
            ": it must be 0, 4 or 8");
    if (!crops) {
        check_roi_align(sample);
    }
}

void check_fields(const clrs_sample& sample) {
    check_enum({"sample.warp"}, sample.warp, CLRS_WARP_CROP_AND_RESIZE, "clrs_warp");
    check_enum({"sample.filter"}, sample.filter, CLRS_FILTER_LINEAR_EXACT, "clrs_filter");
    check_enum({"sample.padding"}, sample.padding, CLRS_PADDING_WRAP, "clrs_padding");
    if (sample.filter == CLRS_FILTER_NONE || sample.filter > CLRS_FILTER_CUBIC) {
        fail(sample.filter == CLRS_FILTER_NONE ? CLRS_INVALID : CLRS_UNSUPPORTED,
             "sample.filter is ", sample.filter, ": it must be nearest, linear or cubic");
    }
    if (sample.filter == CLRS_FILTER_CUBIC) {
        check_magnitude({"sample.cubic_coefficient"}, sample.cubic_coefficient,
                        largest_cubic_coefficient);
    }
    check_float32({"sample.fill"}, sample.fill);
    require(sample.reserved == 0, "sample.reserved is ", sample.reserved, ": it must be 0");
    if (sample.antialias != 0 && !takes_matrices(sample)) {
        fail(CLRS_UNSUPPORTED, "sample.antialias is ", sample.antialias,
             ", but only a warp by matrices can be antialiased");
    }
    if (takes_boxes(sample)) {
        check_box_fields(sample);
    } else {
        require(sample.batch_index_bytes == 0, "sample.batch_index_bytes is ",
                sample.batch_index_bytes, ", but only boxes have batch indices");
    }
}

}  // namespace

GridRules grid_rules(const clrs_sample& sample, int spatial_rank) {
    using Ties = GridRules::Ties;
    check_fields(sample);
    const char* name = framework_name(sample.arithmetic, "sample.arithmetic");
    switch (sample.arithmetic) {
        case CLRS_LIKE_EXACT:
            return {false, Ties::even, true, 0};
        case CLRS_LIKE_TORCH:
            return {spatial_rank == 2, Ties::even, true, 0};
        case CLRS_LIKE_ONNXRUNTIME:
            return {false, Ties::even, false, 1};
        case CLRS_LIKE_MNN:
            return {false, Ties::up, false, 0};
        case CLRS_LIKE_OPENCV:
        case CLRS_LIKE_OPENCV5:
            if (sample.warp == CLRS_WARP_GRID || sample.warp == CLRS_WARP_AFFINE) {
                fail(CLRS_UNSUPPORTED, "sample.warp is ", sample.warp,
                     ", but opencv has no normalised grid: it warps by a flow or a matrix in "
                     "pixels");
            }
            // OpenCV 4's warpAffine rounds in fixed point, and all else as the processor does.
            return {false,
                    sample.warp == CLRS_WARP_AFFINE_PIXELS && sample.arithmetic == CLRS_LIKE_OPENCV
                        ? Ties::up
                        : Ties::even,
                    false, 0};
        default:
            fail(CLRS_UNSUPPORTED, "sample.arithmetic is ", name, ", which has no grid sample");
    }
}

}  // namespace clrs
