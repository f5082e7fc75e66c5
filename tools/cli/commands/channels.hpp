#pragma once

#include "commands/job.hpp"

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

}  // namespace clresample::cli
