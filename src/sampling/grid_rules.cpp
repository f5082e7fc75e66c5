#include "sampling/grid_rules.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/limits.hpp"
#include "sampling/names.hpp"

namespace clrs {
namespace {

void check_fields(const clrs_sample& sample) {
    check_enum({"sample.warp"}, sample.warp, CLRS_WARP_AFFINE_PIXELS, "clrs_warp");
    check_enum({"sample.filter"}, sample.filter, CLRS_FILTER_POOL, "clrs_filter");
    check_enum({"sample.padding"}, sample.padding, CLRS_PADDING_REFLECTION, "clrs_padding");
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
            if (sample.warp == CLRS_WARP_GRID || sample.warp == CLRS_WARP_AFFINE) {
                fail(CLRS_UNSUPPORTED, "sample.warp is ", sample.warp,
                     ", but opencv has no normalised grid: it warps by a flow or a matrix in "
                     "pixels");
            }
            // warpAffine rounds in fixed point, and remap as the processor does.
            return {false, sample.warp == CLRS_WARP_FLOW ? Ties::even : Ties::up, false, 0};
        default:
            fail(CLRS_UNSUPPORTED, "sample.arithmetic is ", name, ", which has no grid sample");
    }
}

}  // namespace clrs
