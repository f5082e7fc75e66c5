#pragma once

#include "ops/blueprint.hpp"
#include "sampling/grid_rules.hpp"

namespace clrs {

// A grid sample or warp that has been checked.
struct Sampling {
    clrs_sample sample;
    GridRules rules;
    clrs_tensor source, coordinates, destination;

    [[nodiscard]] int rank() const { return source.rank - 2; }
};

inline bool is_affine(const clrs_sample& sample) {
    return sample.warp == CLRS_WARP_AFFINE || sample.warp == CLRS_WARP_AFFINE_PIXELS;
}

// Both are buffers with a plane for each channel, and the source's rows have no gaps.
bool has_plain_planes(const Sampling& sampling);

// Declines what it is not made for.
std::optional<Launch> grid_patch_launch(const Target& target, const Sampling& sampling);

Launch grid_sample_launch(const Target& target, const Sampling& sampling);

Launch affine_grid_launch(const Target& target, const clrs_sample& sample, const GridRules& rules,
                          const clrs_tensor& matrices, const clrs_tensor& grid);

}  // namespace clrs
