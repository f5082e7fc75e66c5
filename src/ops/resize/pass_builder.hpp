#pragma once

#include "ops/launch/builder.hpp"
#include "ops/resize/pass.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

#include "resize/parameters.h"

// The weights of either pipeline, as the words that a kernel reads.
std::vector<int32_t> weight_words(const AxisTable& table);

// Of kernels/lib/stages.cl and axes.cl.
struct PipelineOptions {
    ValueOptions values;
    Pipeline pipeline = Pipeline::floating;
    Quantize quantize = Quantize::none;
    int64_t source_min = 0, source_max = 0;
    bool stays_in_range = false;
    bool normalize = false;
    bool fill = false;
    bool index_formula = false;
    bool use_round = false;

    // Unless the kernel `blends`, it only picks.
    PipelineOptions(const Pass& pass, bool blends);
    void print(Defines& defines) const;
};

// A launch of any resize kernel: the options of its pipeline, and its tables.
class PassBuilder : public LaunchBuilder {
public:
    PassBuilder(const Target& target, const Pass& pass, std::string_view path)
        : PassBuilder(target, pass, path, {pass, !pass.is_nearest()}) {}
    PassBuilder(const Target& target, const Pass& pass, std::string_view path,
                const PipelineOptions& pipeline);

    // The axis without any table.
    [[nodiscard]] Axis bare_axis(int index) const;
    // With `first` and, if it blends, `count` and the weights of each output in turn.
    Axis add_axis(int index);
    int add_channel_constants();
    // Of the kernel's Result.
    [[nodiscard]] int64_t result_bytes() const {
        return pipeline_.values.copy_bits ? element_size(pass_.source) : int64_t{sizeof(float)};
    }
    // In words; 0 if one entry serves every channel.
    [[nodiscard]] int channel_constants_step() const {
        return pass_.finish.channel_axis < 0 ? 0 : sizeof(ChannelConstants) / sizeof(int32_t);
    }
    // Of a Result.
    [[nodiscard]] uint64_t fill_bits(const ChannelValues& channel) const;

private:
    const Pass& pass_;
    PipelineOptions pipeline_;
};

}  // namespace clrs
