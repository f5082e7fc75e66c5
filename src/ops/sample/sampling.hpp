#pragma once

#include "ops/launch/blueprint.hpp"
#include "sampling/grid_rules.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

// A grid sample or warp that has been checked.
struct Sampling {
    clrs_sample sample;
    GridRules rules;
    clrs_tensor source, coordinates, destination;

    [[nodiscard]] int rank() const { return source.rank - 2; }

    // How many channels lie side by side in the destination.
    [[nodiscard]] int64_t adjacent_channels() const {
        if (destination.packed_axis >= 0) {
            return destination.lanes;
        }
        return is_adjacent(destination, 1) ? destination.shape[1] : 1;
    }

    // Both are buffers with a plane for each channel, and the source's rows have no gaps.
    [[nodiscard]] bool has_plain_planes() const {
        return !is_image(destination) && source.packed_axis < 0 &&
               is_adjacent(source, source.rank - 1) && adjacent_channels() == 1;
    }
};

inline bool is_affine(const clrs_sample& sample) {
    return sample.warp == CLRS_WARP_AFFINE || sample.warp == CLRS_WARP_AFFINE_PIXELS;
}

}  // namespace clrs
