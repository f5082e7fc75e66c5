#include "ops/resize/rows/rows.hpp"

#include "ops/resize/roles.hpp"
#include "ops/resize/rows/schedule.hpp"
#include "ops/resize/rows/shapes.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int max_taps = 4;
constexpr int texel_lanes = 4;

// Under this, a full team would leave too many of its items idle.
constexpr int64_t least_wide_columns = 96;

// Of kernels/resize/rows.
struct RowsOptions {
    int64_t elements = 1;
    int64_t rows = 1;
    int64_t x_taps = 1;
    int64_t y_taps = 1;
    int64_t z_taps = 1;
    int64_t run = 1;
    int64_t row_phases = 1;
    int64_t tap_step = 0;
    int64_t team_size = 0;
    bool load_runs = false;
    bool interleaved = false;
    bool dense_rows = false;
    bool chained_windows = false;
    bool mends_holes = false;

    void print(Defines& defines) const {
        defines.add("ELEMENTS", elements);
        defines.add("ROWS", rows);
        defines.add("X_TAPS", x_taps);
        defines.add("Y_TAPS", y_taps);
        defines.add("Z_TAPS", z_taps);
        defines.add("RUN", run);
        defines.add("ROW_PHASES", row_phases);
        defines.add("TAP_STEP", tap_step);
        defines.add("TEAM_SIZE", team_size);
        defines.add("LOAD_RUNS", load_runs);
        defines.add("INTERLEAVED", interleaved);
        defines.add("DENSE_ROWS", dense_rows);
        defines.add("CHAINED_WINDOWS", chained_windows);
        defines.add("MENDS_HOLES", mends_holes);
    }
};

// How a row of the destination lies in both tensors.
struct Row {
    int64_t inner;  // channels in it
    int64_t columns;
    int run;  // channels that can be loaded or stored at once, else 1
    bool has_image;
    bool contiguous;  // in the destination
    bool dense;       // and stored in runs that ignore where a pixel ends
    bool planar;      // and of one channel

    [[nodiscard]] bool is_wide() const { return columns >= least_wide_columns; }

    [[nodiscard]] const char* word(int64_t element_bytes) const {
        if (has_image) {
            return "image";
        }
        if (run > 1) {
            return run * element_bytes > 4 ? "vector" : "short-vector";
        }
        return planar ? "planar" : "interleaved";
    }
};

bool steps_down_image(const clrs_tensor& tensor, int axis) {
    return is_image(tensor) && tensor.step_x[axis] == 0 && tensor.step_y[axis] == 1;
}

// Items take neighbouring rows of an image along y, so that axis should lead down it.
std::optional<AxisRoles> band_roles(const Pass& pass) {
    std::optional<AxisRoles> roles = assign_roles(pass, pass.destination);
    if (roles && steps_down_image(pass.destination, roles->z) &&
        pass.axis(roles->z).kind == pass.axis(roles->y).kind) {
        std::swap(roles->y, roles->z);
    }
    return roles;
}

bool is_down(const Pass& pass, const AxisRoles& roles) {
    const AxisTable& x = pass.axis(roles.x);
    return x.highest - x.lowest >= x.length;
}

std::optional<Row> describe_row(const Pass& pass, const AxisRoles& roles) {
    const clrs_tensor& source = pass.source;
    const clrs_tensor& destination = pass.destination;
    Row row{1, 0, 1, is_image(source) || is_image(destination), false, false, false};
    if (row.has_image) {
        if ((is_image(source) && (source.lanes != texel_lanes || !pass.keeps(roles.channel))) ||
            (is_image(destination) && destination.lanes != texel_lanes)) {
            return std::nullopt;
        }
        row.run = texel_lanes;
        // Where slices lie one below the other, a row takes them in pairs.
        row.inner = steps_down_image(destination, roles.channel) ? 2 * texel_lanes : texel_lanes;
    } else if (roles.interleaved) {
        row.inner =
            destination.packed_axis >= 0 ? destination.lanes : destination.shape[roles.channel];
        if (pass.keeps(roles.channel)) {
            row.run = shared_run_length(source, destination, roles.channel);
        }
    }
    row.columns = row.inner * destination.shape[roles.x];
    row.contiguous = !row.has_image &&
                     (row.inner == 1 || is_adjacent(destination, roles.channel)) &&
                     destination.strides[roles.x] == row.inner * element_size(destination);
    row.dense = row.contiguous && row.run == 1;
    row.planar = row.dense && row.inner == 1;
    return row;
}

// 2 or 4, for both axes alike; 0 if this kernel has too few.
int tap_class(const Pass& pass, const AxisRoles& roles) {
    const AxisTable& x = pass.axis(roles.x);
    const int needed = std::max(x.taps, pass.axis(roles.y).taps);
    const int taps = needed <= 2 ? 2 : max_taps;
    const bool window_fits = !pass.blends(roles.x) || x.highest - x.lowest + 1 >= taps;
    return needed <= max_taps && pass.axis(roles.z).taps <= max_taps && window_fits ? taps : 0;
}

std::string kind_words(const Pass& pass, const AxisRoles& roles, const Row& row, int taps) {
    std::string words = row.word(element_size(pass.destination));
    words += pass.is_nearest() && row.planar && !row.is_wide() ? " narrow" : "";
    words += " " + std::to_string(element_size(pass.destination)) + "-byte";
    words += is_down(pass, roles) ? " down" : " up";
    words += pass.is_nearest() ? "" : " " + std::to_string(taps) + "-tap";
    return words + (pass.blends(roles.z) ? " 3-d" : "");
}

// A window that steps back could share nothing with the one before it.
std::vector<int32_t> window_starts(const AxisTable& table, int taps) {
    if (table.kind == AxisTable::Kind::blend) {
        if (std::optional<Starts> ordered = ordered_starts(table);
            ordered && ordered->taps <= taps) {
            return std::move(ordered->first);
        }
    }
    return table.first;
}

bool moves_a_pixel_at_most(const std::vector<int32_t>& starts) {
    return std::adjacent_find(starts.begin(), starts.end(), [](int32_t a, int32_t b) {
               return b != a && b != a + 1;
           }) == starts.end();
}

void add_columns(PassBuilder& builder, const Pass& pass, const AxisRoles& roles, const Row& row,
                 int taps, Axes& axes, RowsOptions& options) {
    if (!pass.blends(roles.x)) {
        axes.x = builder.add_axis(roles.x);
        return;
    }
    const AxisTable& x = pass.axis(roles.x);
    std::vector<int32_t> starts = window_starts(x, taps);
    for (int32_t& start : starts) {
        start = std::clamp(start, x.lowest, x.highest - taps + 1);
    }
    options.chained_windows = row.planar && !is_down(pass, roles) && moves_a_pixel_at_most(starts);
    std::vector<int32_t> weights = weights_from(x, starts, taps, true);
    axes.x.first = builder.add_table(std::move(starts));
    axes.x.weights = builder.add_table(std::move(weights));
}

// Where a run may start in the destination, as the bits that its address may have set.
unsigned destination_alignment(const Pass& pass, const AxisRoles& roles, const Row& row) {
    clrs_tensor destination = pass.destination;
    if (row.run > 1) {
        return stride_bits_across(destination, roles.channel) |
               static_cast<unsigned>(row.inner * element_size(destination));
    }
    destination.strides[roles.x] = element_size(destination) * (row.contiguous ? row.columns : 1);
    return stride_bits_across(destination, row.inner > 1 ? roles.channel : -1);
}

// Divides a row among work-items, and returns how many it takes.
int64_t divide_row(const Pass& pass, const AxisRoles& roles, const Row& row,
                   const LaunchShape& shape, BandParameters& parameters, RowsOptions& options) {
    const int elements = static_cast<int>(round_up(shape.elements, row.run));
    // Runs of under four bytes gain nothing.
    const int64_t bytes = element_size(pass.destination);
    const int64_t store_bytes = std::min<int64_t>((elements & -elements) * bytes, 16);
    options.elements = elements;
    options.run = row.run > 1 ? row.run : store_bytes < 4 ? 1 : store_bytes / bytes;
    options.load_runs = row.run > 1 && !row.has_image;
    options.dense_rows = row.dense;
    options.interleaved = !row.planar;
    options.tap_step =
        !pass.is_nearest() && row.planar && is_adjacent(pass.source, roles.x) ? 1 : 0;

    const int64_t items = divide_up(row.columns, elements);
    parameters.team_bits = ceil_log2(shape.width);
    if (!row.dense || !row.is_wide()) {
        // The widest team that leaves at most an eighth of the items idle.
        while (round_up(items, int64_t{1} << parameters.team_bits) > items + items / 8) {
            --parameters.team_bits;
        }
    } else if (is_opencv(pass.tables.pipeline) && !is_image(pass.source) && row.inner == 3 &&
               pass.source.strides[roles.x] == 3) {
        // Camera frames repay a program of their own, in which most addresses are constants.
        options.tap_step = 3;
        options.team_size = int64_t{1} << parameters.team_bits;
    }
    parameters.columns = static_cast<int>(row.columns);
    parameters.source_alignment = stride_bits_across(pass.source, roles.channel);
    parameters.destination_alignment = destination_alignment(pass, roles, row);
    return round_up(items, int64_t{1} << parameters.team_bits);
}

}  // namespace

std::optional<Launch> rows_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> roles = band_roles(pass);
    if (!works_along_rows(pass) || !roles || !keeps_pass_order(pass, *roles, roles->x)) {
        return std::nullopt;
    }
    const int taps = tap_class(pass, *roles);
    const std::optional<Row> row = describe_row(pass, *roles);
    if (!row || taps == 0 || row->columns > 16 * max_tabled_length ||
        pass.axis(roles->y).length > max_tabled_length) {
        return std::nullopt;
    }

    PassBuilder builder(target, pass,
                        pass.is_nearest() ? "resize/rows/upscale" : "resize/rows/interp");
    const LaunchShape shape =
        builder.choose_shape(kind_words(pass, *roles, *row, taps), rows_shapes);
    const int y_taps = pass.blends(roles->y) ? taps : 1;
    const int rows = std::max(shape.rows, y_taps);
    const int phases = steps_down_image(pass.destination, roles->y) ? shape.phases : 1;
    RowsOptions options;
    options.rows = rows;
    options.row_phases = phases;
    options.x_taps = pass.blends(roles->x) ? taps : 1;
    options.y_taps = y_taps;
    options.mends_holes = !pass.is_nearest() && !element_type(pass.source.type).is_integer;
    if (pass.blends(roles->z)) {
        options.z_taps = pass.axis(roles->z).taps <= 2 ? 2 : max_taps;
    }

    BandParameters parameters{};
    parameters.axes = add_axes(builder, pass, *roles, row->inner);
    add_columns(builder, pass, *roles, *row, taps, parameters.axes, options);
    const AxisTable& y = pass.axis(roles->y);
    const std::vector<int32_t> y_starts = window_starts(y, taps);
    if (pass.blends(roles->y)) {
        parameters.axes.y.weights = builder.add_table(weights_from(y, y_starts, taps, false));
    }
    const int64_t row_items = divide_row(pass, *roles, *row, shape, parameters, options);
    builder.define(options);
    parameters.row_items = divider(row_items);

    Schedule schedule = schedule_bands(y, y_starts, {y_taps, rows, shape.height, phases});
    const int64_t strips = phases * row_items * plane_count(parameters.axes);
    parameters.schedule = builder.add_table(std::move(schedule.words));
    // Where one start needs far more bands than the other, its items take more of them.
    const auto [fewest, most] =
        std::minmax_element(schedule.bands.begin(), schedule.bands.begin() + phases);
    const int bands = *most > *fewest + *fewest / 4 + 1 ? *fewest : *most;
    const int64_t groups =
        divide_up(bands, target.affordable_repeats(shape.repeats, strips * bands));
    parameters.band_groups = divider(groups);
    parameters.even = {schedule.bands[0], static_cast<int>(divide_up(schedule.bands[0], groups))};
    parameters.odd = {schedule.bands[1], static_cast<int>(divide_up(schedule.bands[1], groups))};
    return builder.finish(parameters, strips * groups);
}

}  // namespace clrs
