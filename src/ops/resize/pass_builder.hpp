#pragma once

#include "ops/launch/builder.hpp"
#include "ops/resize/pass.hpp"

namespace clrs {

#include "resize/parameters.h"

// The weights of either pipeline, as the words that a kernel reads.
std::vector<int32_t> weight_words(const AxisTable& table);

// Of kernels/resize/pipeline.cl and axes.cl.
struct PipelineOptions {
    ValueOptions values;
    bool opencv_linear = false;
    Quantize quantize = Quantize::none;
    int64_t source_min = 0, source_max = 0;
    bool normalize = false;
    bool fill = false;
    bool index_formula = false;
    bool use_round = false;

    explicit PipelineOptions(const Pass& pass);
    void print(Defines& defines) const;
};

// A launch of any resize kernel: the options of its pipeline, and its tables.
class PassBuilder : public LaunchBuilder {
public:
    PassBuilder(const Target& target, const Pass& pass, std::string_view path);

    // Returns the position of `words`, which is aligned to 16 bytes.
    int add_table(std::vector<int32_t> words) {
        return static_cast<int>(words_.add(std::move(words)));
    }

    // The axis without any table.
    [[nodiscard]] Axis bare_axis(int index) const;
    // With `first` and, if it blends, `count` and the weights of each output in turn.
    Axis add_axis(int index);
    int add_channel_constants();

    template <class Parameters>
    Launch finish_pass(const Parameters& parameters, int64_t items) {
        add_tables(std::move(words_));
        return finish(parameters, items);
    }

private:
    [[nodiscard]] uint64_t fill_bits(const Finish::Channel& channel) const;

    const Pass& pass_;
    TableWords words_;
    PipelineOptions pipeline_;
};

}  // namespace clrs
