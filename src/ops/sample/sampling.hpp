#pragma once

#include "ops/launch/blueprint.hpp"
#include "sampling/channel_fields.hpp"
#include "sampling/grid_rules.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

// A grid sample, warp or set of boxes that has been checked.
struct Sampling {
    clrs_sample sample;  // its arrays are not to be read
    GridRules rules;
    clrs_tensor source, coordinates, destination;
    std::vector<int32_t> channel_order;   // empty if every channel keeps its place
    std::vector<ChannelValues> channels;  // one entry may serve all
    bool normalizes = false;

    // From points, not boxes, and of a source that is no YUV frame.
    [[nodiscard]] bool samples_elements() const { return !takes_boxes(sample) && !is_yuv(source); }
    // The channels differ in more than their data.
    [[nodiscard]] bool has_stages() const {
        return normalizes || channels.size() > 1 || !channel_order.empty();
    }
    // Every result is an element of the source, or the fill.
    [[nodiscard]] bool only_picks() const {
        return sample.filter == CLRS_FILTER_NEAREST && sample.antialias == 0 && !normalizes &&
               !takes_boxes(sample);
    }
    [[nodiscard]] bool has_fill() const {
        return std::any_of(channels.begin(), channels.end(),
                           [](const ChannelValues& channel) { return channel.fill != 0; });
    }
    // Linear, from rows of 8-bit RGB or RGBA to an unpacked buffer of up to four channels, with as
    // many samples for one pixel as for the next.
    [[nodiscard]] bool blends_a_picture() const;
    // Empty unless they lie beside the boxes.
    [[nodiscard]] std::optional<clrs_tensor> batch_indices() const;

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

}  // namespace clrs
