#pragma once

#include "commands/job.hpp"

#include <functional>

namespace clresample::cli {

// What is done to each channel after sampling. Each list is empty or has one value for each channel
// of the output.
struct Channels {
    std::vector<std::int32_t> order;
    std::vector<float> fill;
    std::vector<float> mean;
    std::vector<float> deviation;

    // `resize` then points into this object.
    void apply_to(Resize& resize) const;
    [[nodiscard]] Shape output_shape(Shape sampled) const;
};

Channels describe_channels(const ResizeOptions& options, const Job& job);

// One value for each channel of the input, or none.
std::vector<float> input_fill(const ResizeOptions& options, const Job& job);

// Samples a picture with its alpha premultiplied, so that the colour of transparent pixels does not
// bleed into the others. `sample` makes `shape`; `channels` is applied to the straight result.
using Sampler = std::function<HostTensor(const HostTensor& source, const Target& target)>;
HostTensor sample_premultiplied(Executor& executor, const Job& job, const Shape& shape,
                                const Channels& channels, const Sampler& sample);

}  // namespace clresample::cli
