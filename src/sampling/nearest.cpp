#include "sampling/nearest.hpp"

#include "sampling/coordinates.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

constexpr float mnn_rounding_bias = 0.499F;

int32_t floor_inside(const AxisRequest& axis, double position) {
    return static_cast<int32_t>(std::clamp(position, 0.0, static_cast<double>(axis.in - 1)));
}

// Outputs are visited in order.
template <class Position>
std::vector<int32_t> floor_each(const AxisRequest& axis, OutputRange outputs, Position position) {
    std::vector<int32_t> indices(outputs.size());
    for (int32_t i = outputs.begin; i < outputs.end; ++i) {
        indices[i - outputs.begin] = floor_inside(axis, position(i));
    }
    return indices;
}

bool rounds_to_nearest(const AxisRequest& axis) {
    return axis.rounding == CLRS_ROUND_HALF_UP || axis.rounding == CLRS_ROUND_HALF_DOWN;
}

std::vector<int32_t> exact_indices(const AxisRequest& axis, OutputRange outputs) {
    // Rounding x up is rounding -x down.
    const bool mirrored = axis.rounding == CLRS_ROUND_CEIL || axis.rounding == CLRS_ROUND_HALF_DOWN;
    ExactLine line = mirrored ? exact_map(axis).negated() : exact_map(axis);
    if (rounds_to_nearest(axis)) {
        line = line.plus(1, 2);
    }
    return floor_each(axis, outputs,
                      [&](int32_t i) { return mirrored ? -line.floor(i) : line.floor(i); });
}

// (start + i * step) in 16.16 fixed point.
std::vector<int32_t> fixed_point_indices(const AxisRequest& axis, OutputRange outputs,
                                         int64_t start, int64_t step) {
    return floor_each(axis, outputs,
                      [=](int32_t i) { return static_cast<double>(start + step * i) / 65536; });
}

std::vector<int32_t> running_sum_indices(AxisRequest axis, OutputRange outputs) {
    if (axis.arithmetic == CLRS_LIKE_OPENCV) {
        axis.scale.reset();
    }
    const double step = axis.ratio();
    double next = (axis.map == CLRS_MAP_BOX ? axis.roi_start : 0) + step / 2;
    // Each addition rounds, so those of the outputs that are cut off count too.
    for (int32_t i = 0; i < outputs.begin; ++i) {
        next += step;
    }
    return floor_each(axis, outputs, [&](int32_t) {
        const double position = next;
        next += step;
        return position;
    });
}

std::vector<int32_t> recipe_indices(const AxisRequest& axis, OutputRange outputs) {
    if ((axis.map == CLRS_MAP_HALF_PIXEL || axis.map == CLRS_MAP_BOX) &&
        axis.rounding == CLRS_ROUND_HALF_UP) {
        if (axis.nearest_adds_steps) {
            return running_sum_indices(axis, outputs);
        }
        if (axis.arithmetic == CLRS_LIKE_OPENCV) {
            const int64_t step = ((axis.in << 16) + axis.out / 2) / axis.out;
            return fixed_point_indices(axis, outputs, step / 2 - axis.in % 2, step);
        }
    }
    const bool tflite_bytes =
        axis.is(CLRS_LIKE_TFLITE, CLRS_U8) || axis.is(CLRS_LIKE_TFLITE, CLRS_I8);
    if (tflite_bytes && axis.map == CLRS_MAP_ASYMMETRIC && axis.rounding == CLRS_ROUND_FLOOR &&
        !axis.scale) {
        return fixed_point_indices(axis, outputs, 0, (axis.in << 16) / axis.out + 1);
    }
    const Coordinates x = source_coordinates(axis);
    if (axis.arithmetic == CLRS_LIKE_MNN && rounds_to_nearest(axis)) {
        return floor_each(axis, outputs,
                          [&](int32_t i) { return static_cast<float>(x(i)) + mnn_rounding_bias; });
    }
    switch (axis.rounding) {
        case CLRS_ROUND_FLOOR:
            return floor_each(axis, outputs, [&](int32_t i) { return x(i); });
        case CLRS_ROUND_CEIL:
            return floor_each(axis, outputs, [&](int32_t i) { return std::ceil(x(i)); });
        case CLRS_ROUND_HALF_UP:
            return floor_each(axis, outputs, [&](int32_t i) { return x(i) + 0.5; });
        default:
            return floor_each(axis, outputs, [&](int32_t i) { return std::ceil(x(i) - 0.5); });
    }
}

std::optional<IndexFormula> checked_formula(const AxisRequest& axis,
                                            const std::vector<int32_t>& indices) {
    std::optional<IndexFormula> formula = float32_formula(axis);
    if (!formula || axis.rounding == CLRS_ROUND_CEIL) {
        return std::nullopt;
    }
    formula->use_round = rounds_to_nearest(axis);
    const float bias = formula->use_round ? mnn_rounding_bias : 0;
    for (int32_t i = 0; i < axis.out; ++i) {
        const float position = static_cast<float>(i) * formula->step + formula->offset + bias;
        if (floor_inside(axis, position) != indices[i]) {
            return std::nullopt;
        }
    }
    return formula;
}

}  // namespace

AxisTable nearest_table(const AxisRequest& axis, OutputRange outputs) {
    AxisTable table;
    table.kind = AxisTable::Kind::pick;
    table.first =
        has_float_recipe(axis) ? recipe_indices(axis, outputs) : exact_indices(axis, outputs);
    if (outputs.size() == axis.out) {
        table.formula = checked_formula(axis, table.first);
    }
    return table;
}

}  // namespace clrs
