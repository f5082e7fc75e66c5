#include "sampling/placement.hpp"

#include "sampling/coordinates.hpp"

#include <algorithm>
#include <cstring>

namespace clrs {
namespace {

// Destination row i repeats the source row clamp(i - shift, lowest, highest).
struct RowChoice {
    int64_t count, shift, lowest, highest;
};

template <class Value>
void choose_rows(std::vector<Value>& values, size_t width, const RowChoice& choice) {
    if (values.empty()) {
        return;
    }
    std::vector<Value> chosen(static_cast<size_t>(choice.count) * width);
    for (int64_t i = 0; i < choice.count; ++i) {
        const auto row = std::clamp(i - choice.shift, choice.lowest, choice.highest);
        std::copy_n(&values[static_cast<size_t>(row) * width], width,
                    &chosen[static_cast<size_t>(i) * width]);
    }
    values = std::move(chosen);
}

void move_rows(AxisTable& table, int64_t shift) {
    RowChoice choice{table.length, shift, 0, 0};
    if (table.inside_begin < table.inside_end) {
        choice.lowest = table.inside_begin - shift;
        choice.highest = table.inside_end - 1 - shift;
    }
    choose_rows(table.first, 1, choice);
    choose_rows(table.count, 1, choice);
    choose_rows(table.weights, table.taps, choice);
    choose_rows(table.fixed_weights, table.taps, choice);
    for (int32_t& first : table.first) {
        first += table.lowest;
    }
    table.formula.reset();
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

}  // namespace

AxisTable place(AxisTable table, const PlacedAxis& axis) {
    const auto& [request, placement] = axis;
    const int64_t length = placement.destination_length;
    const int64_t shift = placement.target_start;
    const OutputRange inside = outputs_inside(request);
    table.length = static_cast<int32_t>(length);
    table.lowest = static_cast<int32_t>(placement.source_start);
    table.highest = static_cast<int32_t>(placement.source_start + request.in - 1);
    table.inside_begin = static_cast<int32_t>(std::clamp<int64_t>(inside.begin + shift, 0, length));
    table.inside_end = static_cast<int32_t>(std::clamp<int64_t>(inside.end + shift, 0, length));
    if (placement.has_window || inside.end - inside.begin != length) {
        move_rows(table, shift);
    }
    if (table.kind == AxisTable::Kind::blend) {
        drop_unused_taps(table);
    }
    return table;
}

}  // namespace clrs
