#include "ops/resize/pass_builder.hpp"

#include "tensor/tensor.hpp"

namespace clrs {
namespace {

constexpr std::array quantize_names{"QUANTIZE_NONE", "QUANTIZE_NEAREST_EVEN", "QUANTIZE_HALF_UP",
                                    "QUANTIZE_TRUNCATE", "QUANTIZE_EACH_PASS"};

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

}  // namespace

std::vector<int32_t> weight_words(const AxisTable& table) {
    return table.fixed_weights.empty() ? as_words(table.weights) : table.fixed_weights;
}

PipelineOptions::PipelineOptions(const Pass& pass, bool blends)
    : pipeline(blends ? pass.tables.pipeline : Pipeline::floating),
      normalize(pass.finish.normalizes),
      fill(pass.finish.fills) {
    const bool stores_values = !normalize && !pass.finish.compares();
    values.copy_bits = !blends && stores_values && can_copy_bits(pass.source, pass.destination);
    values.fixed_point = blends && pass.tables.pipeline != Pipeline::floating;
    values.integer_results =
        values.fixed_point && stores_values && pass.destination.type == CLRS_U8;
    if (pass.finish.quantize != Quantize::none && blends) {
        const ElementType& type = element_type(pass.finish.quantize_to);
        quantize = pass.finish.quantize;
        source_min = static_cast<int64_t>(type.lowest);
        source_max = static_cast<int64_t>(type.highest);
    }
    const std::optional<bool> rounds = shared_use_round(pass);
    index_formula = rounds.has_value();
    use_round = rounds.value_or(false);
}

void PipelineOptions::print(Defines& defines) const {
    values.print(defines);
    defines.add("OPENCV_LINEAR", pipeline == Pipeline::opencv_linear  ? "OPENCV_TRUNCATING"
                                 : pipeline == Pipeline::opencv_exact ? "OPENCV_EXACT"
                                                                      : "0");
    defines.add("QUANTIZE", quantize_names.at(static_cast<size_t>(quantize)));
    defines.add("SOURCE_MIN", source_min);
    defines.add("SOURCE_MAX", source_max);
    defines.add("STAYS_IN_RANGE", stays_in_range);
    defines.add("NORMALIZE", normalize);
    defines.add("FILL", fill);
    defines.add("INDEX_FORMULA", index_formula);
    defines.add("USE_ROUND", use_round);
}

PassBuilder::PassBuilder(const Target& target, const Pass& pass, std::string_view path,
                         const PipelineOptions& pipeline)
    : LaunchBuilder(target, path), pass_(pass), pipeline_(pipeline) {
    add_operand(as_source, pass.source, pass.from);
    add_operand(as_destination, pass.destination, pass.to);
    define(pipeline_);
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
    if (pipeline_.index_formula && table.formula && !pass_.keeps(index)) {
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

uint64_t PassBuilder::fill_bits(const ChannelValues& channel) const {
    if (pipeline_.values.copy_bits) {
        return element_bits(pass_.source.type, channel.fill);
    }
    if (pipeline_.values.integer_results) {
        // Where the arithmetic is in float, the fill is one too.
        const bool is_exact = pipeline_.values.fixed_point;
        return element_bits(pass_.destination.type,
                            is_exact ? channel.fill : static_cast<float>(channel.fill));
    }
    // The kernel's own arithmetic, so that the fill equals a pixel of that value.
    return element_bits(
        CLRS_F32, (static_cast<float>(channel.fill) - channel.mean) * (1 / channel.deviation));
}

int PassBuilder::add_channel_constants() {
    std::vector<ChannelConstants> constants;
    for (const ChannelValues& channel : pass_.finish.channels) {
        const uint64_t fill = fill_bits(channel);
        constants.push_back({{static_cast<unsigned>(fill), static_cast<unsigned>(fill >> 32)},
                             channel.mean,
                             1 / channel.deviation});
    }
    // A plain kernel takes four in a row.
    constants.resize(constants.size() + 3, constants.back());
    return add_table(as_words(constants));
}

}  // namespace clrs
