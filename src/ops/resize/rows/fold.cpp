#include "ops/resize/rows/fold.hpp"

#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <cmath>
#include <numeric>

namespace clrs {
namespace {

constexpr int64_t sector_bytes = 32;

// Each output loads all of its taps, which only a few can afford.
constexpr int most_folded_taps = 9;

// A folded row is as long as fills its teams, and no longer than keeps its table small.
constexpr int64_t enough_columns = 1024;
constexpr int64_t most_columns = 1 << 15;
constexpr int64_t most_source_elements = 1 << 20;

// With fewer, reading the table costs more than folding saves.
constexpr int64_t fewest_rows = 8;

// The kept axes, which follow one another in both tensors; none if they do not.
struct Planes {
    int64_t count = 1, source_stride = 0, destination_stride = 0;
};

std::optional<Planes> join_planes(const Pass& pass, const AxisRoles& roles) {
    Planes planes;
    for (const int axis : {roles.z, roles.channel, roles.batch}) {
        const int64_t from = pass.source.strides[axis];
        const int64_t to = pass.destination.strides[axis];
        if (!pass.keeps(axis)) {
            return std::nullopt;
        }
        if (planes.count == 1) {
            planes = {1, from, to};
        } else if (pass.destination.shape[axis] > 1 &&
                   (from != planes.count * planes.source_stride ||
                    to != planes.count * planes.destination_stride)) {
            return std::nullopt;
        }
        planes.count *= pass.destination.shape[axis];
    }
    return planes;
}

int taps_within_source(const AxisTable& table) {
    return std::min(table.taps, table.highest - table.lowest + 1);
}

// With one tap on both axes, a fold only picks.
bool has_unit_weights(const AxisTable& table) {
    return std::all_of(table.weights.begin(), table.weights.end(),
                       [](float weight) { return std::abs(weight - 1) < 0x1p-22F; });
}

// Measured on an H200. A pick costs one load either way, and a blend several times as many.
bool gains_by_folding(const Pass& pass, const AxisRoles& roles, int taps) {
    const int64_t pitch = pass.destination.strides[roles.y];
    const int64_t outputs = pass.destination.shape[roles.x] * pass.destination.shape[roles.y];
    if (pass.source.shape[roles.x] * pass.source.shape[roles.y] > 2 * taps * outputs) {
        return false;  // most of the source is skipped
    }
    if (taps > 1) {
        return pitch % sector_bytes != 0 && pass.destination.shape[roles.x] < 56;
    }
    return pitch <= sector_bytes || (pitch % sector_bytes != 0 && pitch < 480);
}

// As many as end on a sector, and then as make enough columns.
int64_t planes_in_row(int64_t planes, int64_t plane_length, int64_t bytes) {
    int64_t count = std::gcd(planes, sector_bytes / std::gcd(sector_bytes, plane_length * bytes));
    const auto fits = [&](int64_t more) {
        return more * plane_length <= most_columns && planes / more >= fewest_rows;
    };
    while (count > 1 && !fits(count)) {
        count /= 2;
    }
    for (const int64_t factor : {2, 3, 5, 7}) {
        while (count * plane_length < enough_columns && planes % (count * factor) == 0 &&
               fits(count * factor)) {
            count *= factor;
        }
    }
    return fits(count) ? count : 0;
}

// An axis whose windows are all `taps` long and within the source, with zero weights as padding.
struct Windows {
    int taps;
    std::vector<int32_t> starts, weights;

    explicit Windows(const AxisTable& table) : taps(taps_within_source(table)) {
        const AxisTable blend = as_blend(table, false);
        starts = blend.first;
        for (int32_t& start : starts) {
            start = std::min(start, table.highest - taps + 1);
        }
        weights = weights_from(blend, starts, taps, false);
    }
};

// Padding stays +0 and any other zero -0, as AxisTable has them.
float product_of(int32_t word, int32_t other) {
    std::array<float, 2> factors{};
    std::memcpy(factors.data(), std::array{word, other}.data(), sizeof factors);
    const float product = factors[0] * factors[1];
    return word == 0 || other == 0 ? 0.0F : product == 0 ? -0.0F : product;
}

// `steps` lead along the source's x, its y and its planes.
AxisTable folded_table(const Windows& x, const Windows& y, int64_t planes,
                       const std::array<int32_t, 3>& steps, bool blends) {
    AxisTable table;
    table.kind = blends ? AxisTable::Kind::blend : AxisTable::Kind::pick;
    table.taps = x.taps * y.taps;
    for (int32_t plane = 0; plane < planes; ++plane) {
        for (size_t row = 0; row < y.starts.size(); ++row) {
            for (size_t column = 0; column < x.starts.size(); ++column) {
                table.first.push_back(x.starts[column] * steps[0] + y.starts[row] * steps[1] +
                                      plane * steps[2]);
                for (int k = 0; blends && k < table.taps; ++k) {
                    table.weights.push_back(product_of(x.weights[column * x.taps + k % x.taps],
                                                       y.weights[row * y.taps + k / x.taps]));
                }
            }
        }
    }
    table.length = table.inside_end = static_cast<int32_t>(table.first.size());
    table.count.assign(blends ? table.first.size() : 0, table.taps);
    return table;
}

void reshape(clrs_tensor& tensor, const AxisRoles& roles, int64_t columns, int64_t rows,
             int64_t row_stride) {
    std::fill_n(tensor.shape, CLRS_MAX_RANK, 1);
    std::fill_n(tensor.strides, CLRS_MAX_RANK, 0);
    tensor.rank = CLRS_MAX_RANK;
    tensor.shape[roles.x] = columns;
    tensor.strides[roles.x] = element_size(tensor);
    tensor.shape[roles.y] = rows;
    tensor.strides[roles.y] = row_stride;
}

}  // namespace

std::optional<Fold> fold_planes(const Pass& pass, const AxisRoles& roles, const Row& row) {
    const clrs_tensor& source = pass.source;
    const clrs_tensor& destination = pass.destination;
    const AxisTable& x = pass.axis(roles.x);
    const AxisTable& y = pass.axis(roles.y);
    const int taps = taps_within_source(x) * taps_within_source(y);
    const int64_t plane_length = int64_t{x.length} * y.length;
    const int64_t bytes = element_size(destination);
    const std::optional<Planes> planes = join_planes(pass, roles);
    // One product for both axes rounds otherwise than two passes, which integers would show.
    const bool suits_arithmetic =
        !pass.finish.fills && pass.finish.channel_axis < 0 &&
        (pass.is_nearest() ||
         (!element_type(source.type).is_integer && !element_type(destination.type).is_integer &&
          pass.finish.quantize == Quantize::none &&
          (taps > 1 || (has_unit_weights(x) && has_unit_weights(y)))));
    if (!row.planar || !planes || !suits_arithmetic || taps > most_folded_taps ||
        source.packed_axis >= 0 || destination.packed_axis >= 0 || runs_backwards(source) ||
        (x.highest > 0 && !is_adjacent(source, roles.x)) || plane_length > most_columns ||
        destination.strides[roles.y] != x.length * bytes ||
        planes->destination_stride != plane_length * bytes || planes->count > max_tabled_length ||
        !gains_by_folding(pass, roles, taps)) {
        return std::nullopt;
    }
    const int64_t count = planes_in_row(planes->count, plane_length, bytes);
    const int64_t row_step = source.strides[roles.y] / element_size(source);
    const int64_t plane_step = planes->source_stride / element_size(source);
    const int64_t span = (count - 1) * plane_step + y.highest * row_step + x.highest + 1;
    // A window would then have more taps than elements.
    const bool has_overlapping_rows = taps_within_source(y) > 1 && row_step < taps_within_source(x);
    if (count == 0 || span > most_source_elements || has_overlapping_rows) {
        return std::nullopt;
    }

    const Windows columns(x);
    const int64_t rows = planes->count / count;
    Fold fold{{source, destination, pass.from, pass.to, {}, pass.finish},
              roles,
              columns.taps,
              static_cast<int32_t>(row_step)};
    reshape(fold.pass.source, roles, span, rows, count * planes->source_stride);
    reshape(fold.pass.destination, roles, count * plane_length, rows,
            count * planes->destination_stride);
    ResizeTables& tables = fold.pass.tables;
    tables.axes.fill(kept_axis(1));
    tables.axes[roles.y] = kept_axis(rows);
    tables.axes[roles.x] =
        folded_table(columns, Windows(y), count,
                     {1, fold.window_step, static_cast<int32_t>(plane_step)}, taps > 1);
    tables.axes[roles.x].highest = static_cast<int32_t>(span - 1);
    if (taps > 1) {
        tables.pass_order = {roles.x};
    }
    return fold;
}

}  // namespace clrs
