#pragma once

#include "ops/launch_builder.hpp"
#include "ops/resize/pass.hpp"

namespace clrs {

#include "parameters/resize.h"

// The weights of either pipeline, as the words that a kernel reads.
std::vector<int32_t> weight_words(const AxisTable& table);

// A launch of any resize kernel: the options of its pipeline, and its tables.
class PassBuilder : public LaunchBuilder {
public:
    PassBuilder(const Target& target, const Pass& pass, std::string kernel);

    // Returns the position of `words`, which is aligned to 16 bytes.
    int add_table(const std::vector<int32_t>& words);

    // The axis without any table.
    [[nodiscard]] Axis bare_axis(int index) const;
    // With `first` and, if it blends, `count` and the weights of each output in turn.
    Axis add_axis(int index);
    int add_channel_constants();

    template <class Parameters>
    Launch finish_pass(const Parameters& parameters, int64_t items) {
        set_tables(std::move(words_));
        return finish(parameters, items);
    }

private:
    [[nodiscard]] uint64_t fill_bits(const Finish::Channel& channel) const;

    const Pass& pass_;
    std::vector<int32_t> words_;
    bool copies_bits_;
    bool integer_results_;
    bool computes_indices_ = false;
};

}  // namespace clrs
