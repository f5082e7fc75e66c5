#include "commands/channels.hpp"

#include "data/pixels.hpp"
#include "messages.hpp"

#include <algorithm>

namespace clresample::cli {
namespace {

std::int64_t source_channels(const Job& job) {
    return job.source.shape()[channel_axis];
}

std::vector<float> for_each_channel(const char* flag, const std::vector<double>& values,
                                    std::int64_t channels, const Job& job) {
    std::vector<float> result(values.begin(), values.end());
    if (values.size() == 1) {
        result.resize(channels, static_cast<float>(values[0]));
    } else if (!values.empty() && static_cast<std::int64_t>(values.size()) != channels) {
        fail(flag, " has ", values.size(), " values for ", channels,
             " channels: ", job.source_text(),
             job.picture ? "; --channel-order rgb makes any picture RGB" : "");
    }
    return result;
}

std::vector<std::int32_t> channel_order(const ChannelOptions& options, const Job& job) {
    const std::int64_t channels = source_channels(job);
    if (options.channel_order.by_colour && job.picture && channels < 3) {
        return {0, 0, 0};
    }
    for (const std::int32_t channel : options.channel_order.indices) {
        if (channel >= channels) {
            fail("--channel-order names channel ", channel, ", but ", job.source_text());
        }
    }
    return options.channel_order.indices;
}

// torchvision and others give these for values that were first divided by 255.
void notice_unit_range_statistics(const ChannelOptions& options, const Job& job) {
    const auto is_fraction = [](double value) { return value > 0 && value < 1; };
    const auto are_fractions = [&](const std::vector<double>& values) {
        return !values.empty() && std::all_of(values.begin(), values.end(), is_fraction);
    };
    const Array& source = job.source.array;
    if ((source.type == CLRS_U8 || job.picture) &&
        (are_fractions(options.mean) || are_fractions(options.deviation))) {
        const float white = full_scale(source.type);
        notice("--mean and --std are in the input's units, 0..", white,
               ", but these look made for 0..1: multiply them by ", white);
    }
}

}  // namespace

void Channels::take_fill(const std::vector<float>& of_input) {
    fill = order.empty() ? of_input : std::vector<float>();
    for (std::size_t c = 0; !of_input.empty() && c < order.size(); ++c) {
        fill.push_back(of_input[order[c]]);
    }
}

Shape Channels::output_shape(Shape sampled) const {
    if (!order.empty()) {
        sampled[channel_axis] = static_cast<std::int64_t>(order.size());
    }
    return sampled;
}

Channels describe_channels(const ChannelOptions& options, const Job& job) {
    Channels channels;
    channels.order = channel_order(options, job);
    const std::int64_t count = channels.output_shape(job.source.shape())[channel_axis];
    channels.mean = for_each_channel("--mean", options.mean, count, job);
    channels.deviation = for_each_channel("--std", options.deviation, count, job);
    notice_unit_range_statistics(options, job);
    return channels;
}

std::vector<float> input_fill(const ChannelOptions& options, const Job& job) {
    const std::int64_t channels = source_channels(job);
    const bool lacks_alpha = job.picture_with_alpha() && !options.fill.empty() &&
                             static_cast<std::int64_t>(options.fill.size()) < channels;
    std::vector<float> fill =
        for_each_channel("--fill", options.fill, lacks_alpha ? channels - 1 : channels, job);
    if (lacks_alpha) {
        fill.push_back(full_scale(job.source.array.type));
    }
    return fill;
}

}  // namespace clresample::cli
