// What the launches of all plain kernels share: the options and parameters of their lanes.
#pragma once

#include "ops/launch/builder.hpp"

namespace clrs {

#include "plain/parameters.h"

// The axis of the destination that plays each part in an Output. `z` has length 1 unless `depth`.
struct OutputAxes {
    int x, y, z, channel, batch;
    bool depth;
};

struct OutputLayout {
    OutputGrid grid;
    OutputDepth depth;
    std::array<size_t, 3> groups;
};

// Chooses the launch's shape too, for the kind that `words` describe.
OutputLayout add_output(LaunchBuilder& builder, const std::string& words,
                        const clrs_tensor& destination, const OutputAxes& axes);

// `channel` is the axis that the lanes read, or -1 if they all read the same element. Call it
// when the tables have their head and nothing else.
void add_input(LaunchBuilder& builder, const clrs_tensor& source, const clrs_tensor& destination,
               int channel, bool in_order);

// "image" or "buffer", and the size of an element.
std::string storage_words(const clrs_tensor& tensor);

}  // namespace clrs
