#include "ops/resize/rows/rows.hpp"

#include "ops/resize/rows/row.hpp"
#include "ops/resize/rows/schedule.hpp"
#include "ops/resize/rows/shapes.hpp"
#include "ops/resize/rows/tile.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int most_plane_taps = 4;

// Planes and pictures repay programs of their own, in which a tap's offset is a constant.
constexpr int64_t most_constant_step = 4;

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
    int64_t tile_length = 0;
    bool slices_first = false;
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
        defines.add("SLICES_FIRST", slices_first);
        defines.add("TAP_STEP", tap_step);
        defines.add("TEAM_SIZE", team_size);
        defines.add("TILE_LENGTH", tile_length);
        defines.add("LOAD_RUNS", load_runs);
        defines.add("INTERLEAVED", interleaved);
        defines.add("DENSE_ROWS", dense_rows);
        defines.add("CHAINED_WINDOWS", chained_windows);
        defines.add("MENDS_HOLES", mends_holes);
    }
};

// One of a few counts, for both axes alike; 0 if this kernel has too few. Past four, vectors would
// need too many registers, and images too many reads. Past six, a steep shrink is faster in tiles.
int tap_class(const Pass& pass, const AxisRoles& roles, const Row& row) {
    const int needed = std::max(pass.axis(roles.x).taps, pass.axis(roles.y).taps);
    const bool takes_wide =
        !row.has_image && !pass.blends(roles.z) && row.run * element_size(pass.source) <= 4;
    const AxisTable& x = pass.axis(roles.x);
    const bool is_cropped_to_a_pixel =
        pass.blends(roles.x) && x.lowest == x.highest && x.lowest > 0;
    const int most_taps = !takes_wide ? 4 : x.highest - x.lowest < 2 * x.length ? 8 : 6;
    if (is_cropped_to_a_pixel || needed > most_taps || pass.axis(roles.z).taps > most_plane_taps) {
        return 0;
    }
    return std::max(needed == 7 ? 8 : needed, 2);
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
    // A window lies within the source, or stands still on a source of one pixel.
    const AxisTable& x = pass.axis(roles.x);
    taps = std::min(taps, x.highest - x.lowest + 1);
    std::vector<int32_t> starts = window_starts(x, taps);
    for (int32_t& start : starts) {
        start = std::clamp(start, x.lowest, x.highest - taps + 1);
    }
    const int64_t step = pass.source.strides[roles.x] / element_size(pass.source);
    if (taps == 1) {
        axes.x.source_step = {};
    } else if (!is_image(pass.source) && step > 0 && step <= most_constant_step) {
        options.tap_step = step;
    }
    options.x_taps = std::max(taps, 2);
    options.chained_windows = row.planar && !is_down(pass, roles) && moves_a_pixel_at_most(starts);
    std::vector<int32_t> weights = weights_from(x, starts, WEIGHT_WORDS(taps), true);
    axes.x.first = builder.add_table(std::move(starts));
    axes.x.weights = builder.add_table(std::move(weights));
}

int64_t run_length(const Pass& pass, const Row& row, int64_t elements) {
    // Runs of under four bytes gain nothing.
    const int64_t bytes = element_size(pass.destination);
    const int64_t store_bytes = std::min<int64_t>((elements & -elements) * bytes, 16);
    return row.run > 1 ? row.run : store_bytes < 4 ? 1 : store_bytes / bytes;
}

// Divides a plane's rows into bands, and those among strips.
void add_rows(PassBuilder& builder, const Target& target, const AxisTable& y,
              const LaunchShape& shape, int64_t row_items, BandParameters& p,
              RowsOptions& options) {
    const int phases = static_cast<int>(options.row_phases);
    const int taps = static_cast<int>(options.y_taps);
    BandShape band{taps, std::max(shape.rows, taps),
                   static_cast<int>(even_portion(divide_up(y.length, phases), shape.height)),
                   phases};
    std::vector<Schedule> schedules = schedule_bands(y, window_starts(y, taps), band);
    options.y_taps = band.taps;
    options.rows = band.rows;

    // Where one start needs far more bands than the other, its items take more of them.
    const auto [fewest, most] = std::minmax({schedules.front().bands(), schedules.back().bands()});
    const int bands = most > fewest + fewest / 4 + 1 ? fewest : most;
    int repeats =
        target.affordable_repeats(shape.repeats, phases * row_items * plane_count(p.axes) * bands);
    if (options.tile_length > 0) {
        repeats = schedules.front().bands_in_strip(repeats, shape.height);
        p.tile.tops = builder.add_table(schedules.front().tops_of_strips(repeats));
    }
    p.band_groups = divider(divide_up(bands, repeats));
    for (int lead = 0; lead < phases; ++lead) {
        Schedule& schedule = schedules[lead];
        BandList& list = lead == 0 ? p.even : p.odd;
        list.bands = schedule.bands();
        list.bands_per_item = options.tile_length > 0
                                  ? repeats
                                  : static_cast<int>(divide_up(list.bands, p.band_groups.value));
        list.schedule = builder.add_table(std::move(schedule.words));
        if (taps > 1) {
            list.weights =
                builder.add_table(weights_from(y, schedule.starts, WEIGHT_WORDS(band.taps), false));
        }
    }
}

// Sets the teams of `p`, and returns the work-items of a row.
int64_t divide_row(const Row& row, const LaunchShape& shape, int64_t bytes, BandParameters& p,
                   RowsOptions& options) {
    const int64_t items = divide_up(row.columns, options.elements);
    const bool stores_one_run =
        options.run == options.elements && p.destination_alignment % (options.run * bytes) == 0;
    int64_t team = int64_t{1} << ceil_log2(shape.width);
    if (!row.dense) {
        // The widest that leaves at most an eighth of the items idle.
        while (round_up(items, team) > items + items / 8) {
            team /= 2;
        }
    } else if (round_up(items, team) <= items + items / 4 || (row.is_wide() && !stores_one_run)) {
        // Idle items cost less than stores that end within a sector.
        options.team_size = team;
    } else {
        team = even_portion(items, team);
    }
    p.team = divider(team);
    p.teams = divider(divide_up(items, team));
    return round_up(items, team);
}

}  // namespace

std::optional<Launch> rows_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> roles = band_roles(pass);
    if (!works_along_rows(pass) || !roles || !keeps_pass_order(pass, *roles, roles->x)) {
        return std::nullopt;
    }
    const std::optional<Row> row = describe_row(pass, *roles);
    const int taps = row ? tap_class(pass, *roles, *row) : 0;
    const AxisTable& y = pass.axis(roles->y);
    if (!row || taps == 0 || row->columns > 16 * max_tabled_length ||
        y.length > max_tabled_length) {
        return std::nullopt;
    }

    PipelineOptions pipeline(pass, !pass.is_nearest());
    // Scratch in float may hold an earlier pass's overshoot.
    pipeline.stays_in_range =
        element_type(pass.source.type).is_integer &&
        (pass.is_fixed_point() || pipeline.quantize != Quantize::none) &&
        std::all_of(pass.tables.axes.begin(), pass.tables.axes.end(), stays_in_range);
    PassBuilder builder(target, pass,
                        pass.is_nearest() ? "resize/rows/upscale" : "resize/rows/interp", pipeline);
    RowsOptions options;
    options.slices_first = takes_slices_first(pass, *roles, *row);
    const bool wants_tile = row->dense && !options.slices_first && gains_by_tiles(pass, *roles) &&
                            has_even_rows(pass, *roles, row->inner);
    const LaunchShape shape =
        builder.choose_shape(kind_words(pass, *roles, *row, taps), rows_shapes,
                             finer_words(pass, *roles, *row, wants_tile));
    options.elements = round_up(shape.elements, row->run);
    options.run = run_length(pass, *row, options.elements);
    options.load_runs = row->run > 1 && !is_image(pass.source) && pass.keeps(roles->channel) &&
                        shared_run_length(pass.source, pass.source, roles->channel) >= row->run;
    options.dense_rows = row->dense;
    options.interleaved = !row->planar;
    options.mends_holes = !pass.is_nearest() && !element_type(pass.source.type).is_integer;
    if (pass.blends(roles->z)) {
        options.z_taps = pass.axis(roles->z).taps <= 2 ? 2 : most_plane_taps;
    }

    BandParameters p{};
    p.axes = add_axes(builder, pass, *roles, row->inner, options.slices_first);
    add_columns(builder, pass, *roles, *row, taps, p.axes, options);
    p.columns = static_cast<int>(row->columns);
    p.source_alignment = stride_bits_across(pass.source, roles->channel);
    p.destination_alignment = destination_alignment(pass, *roles, *row);

    const int64_t bytes = element_size(pass.destination);
    const int64_t length = tile_length(shape, bytes);
    options.tile_length = wants_tile && builder.claim_local_memory(length * bytes) ? length : 0;
    options.y_taps = pass.blends(roles->y) ? taps : 1;
    options.row_phases = steps_down_image(pass.destination, roles->y) ? shape.phases : 1;
    const int64_t row_items = divide_up(row->columns, options.elements);
    add_rows(builder, target, y, shape, row_items, p, options);

    const int64_t strips = plane_count(p.axes) * p.band_groups.value;
    int64_t items = 0;
    if (options.tile_length > 0) {
        items = lay_out_tiles(shape, bytes, pass.destination.strides[roles->y] / bytes, strips, p);
    } else {
        items = divide_row(*row, shape, bytes, p, options) * options.row_phases * strips;
    }
    // Constant offsets are known to repay further programs only on NVIDIA.
    options.team_size = target.device.is_nvidia() ? options.team_size : 0;
    builder.define(options);
    return builder.finish(p, items);
}

}  // namespace clrs
