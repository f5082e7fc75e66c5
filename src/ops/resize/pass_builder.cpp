#include "ops/resize/pass_builder.hpp"

#include "tensor/tensor.hpp"

namespace clrs {
namespace {

const char* quantize_name(Quantize quantize) {
    switch (quantize) {
        case Quantize::half_up:
            return "half_up";
        case Quantize::truncate:
            return "truncate";
        default:
            return "nearest_even";
    }
}

// The formula's rounding, if every axis that picks has a formula and they agree on it.
std::optional<bool> shared_use_round(const Pass& pass) {
    std::optional<bool> use_round;
    for (const AxisTable& axis : pass.tables.axes) {
        if (axis.kind == AxisTable::Kind::keep) {
            continue;
        }
        if (!axis.formula ||
            use_round.value_or(axis.formula->use_round) != axis.formula->use_round) {
            return std::nullopt;
        }
        use_round = axis.formula->use_round;
    }
    return use_round;
}

template <class T>
std::vector<int32_t> as_words(const std::vector<T>& values) {
    std::vector<int32_t> words(values.size() * sizeof(T) / sizeof(int32_t));
    std::copy_n(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T),
                reinterpret_cast<char*>(words.data()));
    return words;
}

}  // namespace

std::vector<int32_t> weight_words(const AxisTable& table) {
    return table.fixed_weights.empty() ? as_words(table.weights) : table.fixed_weights;
}

PassBuilder::PassBuilder(const Target& target, const Pass& pass, std::string kernel)
    : LaunchBuilder(target, std::move(kernel)),
      pass_(pass),
      copies_bits_(pass.is_nearest() && !pass.finish.normalizes &&
                   can_copy_bits(pass.source, pass.destination)),
      integer_results_(pass.is_fixed_point() && !pass.finish.normalizes &&
                       pass.destination.type == CLRS_U8) {
    set_source(pass.source, pass.from);
    set_destination(pass.destination, pass.to);
    define_if(copies_bits_, "COPY_BITS");
    define_if(pass.is_fixed_point(), "FIXED_POINT");
    define_if(pass.is_fixed_point() && pass.tables.pipeline == Pipeline::opencv_linear,
              "OPENCV_LINEAR");
    define_if(integer_results_, "INTEGER_RESULTS");
    if (pass.finish.quantize != Quantize::none && !pass.is_nearest()) {
        const ElementType& type = element_type(pass.finish.quantize_to);
        define("QUANTIZE", quantize_name(pass.finish.quantize));
        define("SOURCE_MIN", static_cast<int64_t>(type.lowest));
        define("SOURCE_MAX", static_cast<int64_t>(type.highest));
    }
    define_if(pass.finish.normalizes, "NORMALIZE");
    define_if(pass.finish.fills, "FILL");
    if (const std::optional<bool> use_round = shared_use_round(pass)) {
        computes_indices_ = true;
        define_if(true, "INDEX_FORMULA");
        define_if(*use_round, "USE_ROUND");
    }
}

int PassBuilder::add_table(const std::vector<int32_t>& words) {
    const size_t position = round_up(static_cast<int64_t>(words_.size()), 4);
    words_.resize(position);
    words_.insert(words_.end(), words.begin(), words.end());
    return static_cast<int>(position);
}

Axis PassBuilder::bare_axis(int index) const {
    const AxisTable& table = pass_.axis(index);
    Axis axis{};
    axis.source_step = step_along(pass_.source, index);
    axis.destination_step = step_along(pass_.destination, index);
    axis.source_lane_bits = lane_bits(pass_.source, index);
    axis.destination_lane_bits = lane_bits(pass_.destination, index);
    axis.length = divider(table.length);
    axis.first = -1;
    axis.taps = table.taps;
    axis.fixed_bits = table.fixed_bits;
    axis.lowest = table.lowest;
    axis.highest = table.highest;
    axis.inside_begin = table.inside_begin;
    axis.inside_end = table.inside_end;
    return axis;
}

Axis PassBuilder::add_axis(int index) {
    const AxisTable& table = pass_.axis(index);
    Axis axis = bare_axis(index);
    if (computes_indices_ && table.formula && !pass_.keeps(index)) {
        axis.first = 0;
        axis.formula_step = table.formula->step;
        axis.formula_offset = table.formula->offset;
    } else if (!pass_.keeps(index)) {
        axis.first = add_table(table.first);
    }
    if (pass_.blends(index)) {
        axis.count = add_table(table.count);
        axis.weights = add_table(weight_words(table));
    }
    return axis;
}

uint64_t PassBuilder::fill_bits(const Finish::Channel& channel) const {
    if (copies_bits_) {
        return element_bits(pass_.source.type, channel.fill);
    }
    if (integer_results_) {
        return element_bits(CLRS_U8, channel.fill);
    }
    // The kernel's own arithmetic, so that the fill equals a pixel of that value.
    return element_bits(
        CLRS_F32, (static_cast<float>(channel.fill) - channel.mean) * (1 / channel.deviation));
}

int PassBuilder::add_channel_constants() {
    std::vector<ChannelConstants> constants;
    for (const Finish::Channel& channel : pass_.finish.channels) {
        const uint64_t fill = fill_bits(channel);
        constants.push_back({{static_cast<unsigned>(fill), static_cast<unsigned>(fill >> 32)},
                             channel.mean,
                             1 / channel.deviation});
    }
    return add_table(as_words(constants));
}

}  // namespace clrs
