// The fields that clrs_resize and clrs_sample both have for each channel.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace clrs {

struct ChannelValues {
    double fill = 0;
    float mean = 0;
    float deviation = 1;
};

struct ChannelFields {
    // Messages call the operation's struct `owner`.
    template <class Operation>
    ChannelFields(const Operation& operation, const char* owner)
        : name(owner),
          count(operation.channel_count),
          order(operation.channel_order),
          fill(operation.channel_fill),
          mean(operation.mean),
          deviation(operation.deviation) {}

    [[nodiscard]] bool normalizes() const { return mean != nullptr || deviation != nullptr; }
    [[nodiscard]] bool has_values() const { return normalizes() || fill != nullptr; }
    [[nodiscard]] bool is_used() const { return has_values() || order != nullptr; }

    // All but the fill, whose range follows from the tensors' types.
    void check(int64_t source_channels, int64_t destination_channels) const;

    // One entry for each channel, or one for all unless it has values.
    [[nodiscard]] std::vector<ChannelValues> values(double common_fill) const;

    std::string name;
    int64_t count;
    const int32_t* order;
    const float *fill, *mean, *deviation;
};

}  // namespace clrs
