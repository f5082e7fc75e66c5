#pragma once

#include <clresample/clresample.h>

namespace clrs {

// Where the frameworks' grid samples differ.
struct GridRules {
    bool fused;  // unnormalising is fma(g + 1, n / 2, -0.5), not ((g + 1) * n - 1) / 2
    enum class Ties { even, up } ties;  // of nearest; up is floor(x + 0.5)
    bool fold_before_rounding;          // nearest under reflection
    float lone_corner;  // affine_grid's base coordinate on an axis of length 1, corners aligned
};

inline bool takes_matrices(const clrs_sample& sample) {
    return sample.warp >= CLRS_WARP_AFFINE && sample.warp <= CLRS_WARP_PERSPECTIVE;
}

inline bool takes_boxes(const clrs_sample& sample) {
    return sample.warp == CLRS_WARP_ROI_ALIGN || sample.warp == CLRS_WARP_CROP_AND_RESIZE;
}

// Checks every field of `sample` but those for each channel.
GridRules grid_rules(const clrs_sample& sample, int spatial_rank);

}  // namespace clrs
