#include "sampling/placement.hpp"

#include "sampling/coordinates.hpp"

#include <algorithm>
#include <cstring>

namespace clrs {
namespace {

// Puts `before` copies of the first row ahead of the rows, and copies of the last after them.
template <class Value>
void pad_rows(std::vector<Value>& values, size_t width, size_t before, size_t total) {
    const size_t rows = values.size() / width;
    if (rows == 0 || rows == total) {
        return;
    }
    std::vector<Value> padded(total * width);
    for (size_t i = 0; i < total; ++i) {
        const size_t row = std::clamp(i, before, before + rows - 1) - before;
        std::copy_n(&values[row * width], width, &padded[i * width]);
    }
    values = std::move(padded);
}

template <class Weight>
void narrow_rows(std::vector<Weight>& weights, size_t wide, size_t narrow) {
    const size_t rows = weights.size() / wide;
    for (size_t i = 1; narrow < wide && i < rows; ++i) {
        std::memmove(&weights[i * narrow], &weights[i * wide], narrow * sizeof(Weight));
    }
    weights.resize(rows * narrow);
}

void drop_unused_taps(AxisTable& table) {
    const int32_t used = *std::max_element(table.count.begin(), table.count.end());
    narrow_rows(table.weights, table.taps, used);
    narrow_rows(table.fixed_weights, table.taps, used);
    table.taps = used;
}

// The destination's indices that do not take the fill value.
OutputRange destination_inside(const PlacedAxis& axis) {
    const OutputRange inside = outputs_inside(axis.request);
    const auto placed = [&](int32_t output) {
        return static_cast<int32_t>(std::clamp<int64_t>(output + axis.placement.target_start, 0,
                                                        axis.placement.destination_length));
    };
    return {placed(inside.begin), placed(inside.end)};
}

}  // namespace

OutputRange used_outputs(const PlacedAxis& axis) {
    const OutputRange inside = destination_inside(axis);
    const auto shift = static_cast<int32_t>(axis.placement.target_start);
    return inside.size() > 0 ? OutputRange{inside.begin - shift, inside.end - shift}
                             : OutputRange{0, 1};
}

AxisTable place(AxisTable table, const PlacedAxis& axis) {
    const auto& [request, placement] = axis;
    const OutputRange inside = destination_inside(axis);
    table.length = static_cast<int32_t>(placement.destination_length);
    table.lowest = static_cast<int32_t>(placement.source_start);
    table.highest = static_cast<int32_t>(placement.source_start + request.in - 1);
    table.inside_begin = inside.begin;
    table.inside_end = inside.end;
    if (table.kind == AxisTable::Kind::blend) {
        drop_unused_taps(table);
    }
    if (placement.has_window || inside.size() != table.length) {
        for (int32_t& first : table.first) {
            first += table.lowest;
        }
        pad_rows(table.first, 1, inside.begin, table.length);
        pad_rows(table.count, 1, inside.begin, table.length);
        pad_rows(table.weights, table.taps, inside.begin, table.length);
        pad_rows(table.fixed_weights, table.taps, inside.begin, table.length);
        table.formula.reset();
    }
    return table;
}

}  // namespace clrs
