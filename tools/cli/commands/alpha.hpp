#pragma once

#include "commands/channels.hpp"

#include <functional>

namespace clresample::cli {

// Samples one channel into `band`, the rows of the result from `first_row` on.
using PlaneSampler = std::function<HostTensor(const HostTensor& plane, float fill,
                                              const Target& band, std::int64_t first_row)>;

struct AlphaSampling {
    PlaneSampler sample;
    bool takes_bands = false;  // else `band` is always the whole result
    std::vector<float> fill;   // straight, for each channel of the picture; or none
};

// Samples a picture with its alpha premultiplied, so that the colour of transparent pixels does not
// bleed into the others. `channels` is applied to the straight result, of which `target` tells.
// Floats take four times a picture's memory, so only a channel or two of a band are ever floats.
HostTensor sample_premultiplied(Executor& executor, const Array& picture, const Target& target,
                                const Channels& channels, const AlphaSampling& sampling);

}  // namespace clresample::cli
