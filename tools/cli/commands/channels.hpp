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

    // From one value for each channel of the input, or none.
    void take_fill(const std::vector<float>& of_input);

    // The Resize or Sample then points into this object.
    template <class Operation>
    void apply_to(Operation& operation) const {
        const auto attach = [&](const auto& values) {
            if (!values.empty()) {
                operation.channel_count = static_cast<std::int64_t>(values.size());
            }
            return values.empty() ? nullptr : values.data();
        };
        operation.channel_order = attach(order);
        operation.channel_fill = attach(fill);
        operation.mean = attach(mean);
        operation.deviation = attach(deviation);
    }

    [[nodiscard]] Shape output_shape(Shape sampled) const;
};

Channels describe_channels(const ChannelOptions& options, const Job& job);

// One value for each channel of the input, or none.
std::vector<float> input_fill(const ChannelOptions& options, const Job& job);

}  // namespace clresample::cli
