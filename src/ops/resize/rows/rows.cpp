#include "ops/resize/rows/rows.hpp"

#include "ops/resize/rows/fold.hpp"
#include "ops/resize/rows/patch.hpp"
#include "ops/resize/rows/row.hpp"
#include "ops/resize/rows/schedule.hpp"
#include "ops/resize/rows/shapes.hpp"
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
    int64_t window_width = 1;
    int64_t y_taps = 1;
    int64_t z_taps = 1;
    int64_t run = 1;
    int64_t row_phases = 1;
    int64_t tap_step = 0;
    int64_t team_size = 0;
    int64_t patch_length = 0;
    bool lone_outputs = false;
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
        defines.add("WINDOW_WIDTH", window_width);
        defines.add("Y_TAPS", y_taps);
        defines.add("Z_TAPS", z_taps);
        defines.add("RUN", run);
        defines.add("ROW_PHASES", row_phases);
        defines.add("LONE_OUTPUTS", lone_outputs);
        defines.add("SLICES_FIRST", slices_first);
        defines.add("TAP_STEP", tap_step);
        defines.add("TEAM_SIZE", team_size);
        defines.add("PATCH_LENGTH", patch_length);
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

int64_t run_length(const Pass& pass, const Row& row, int64_t elements, int most) {
    // Runs of under four bytes gain nothing.
    const int64_t bytes = element_size(pass.destination);
    const int64_t store_bytes =
        std::min<int64_t>(std::min<int64_t>(elements & -elements, most & -most) * bytes, 16);
    return row.run > 1 ? row.run : store_bytes < 4 ? 1 : store_bytes / bytes;
}

PipelineOptions rows_pipeline(const Pass& pass) {
    PipelineOptions pipeline(pass, !pass.is_nearest());
    // Scratch in float may hold an earlier pass's overshoot.
    pipeline.stays_in_range =
        element_type(pass.source.type).is_integer &&
        (pass.is_fixed_point() || pipeline.quantize != Quantize::none) &&
        std::all_of(pass.tables.axes.begin(), pass.tables.axes.end(), stays_in_range);
    pipeline.values.integer_results |=
        !pipeline.values.fixed_point && !pass.is_nearest() && !pipeline.normalize &&
        element_size(pass.destination) == 1 &&
        (pipeline.quantize == Quantize::none || pass.destination.type == pass.finish.quantize_to);
    return pipeline;
}

class RowsLayout {
public:
    RowsLayout(const Target& target, const Pass& pass, const AxisRoles& roles, const Row& row,
               int taps, const Fold* fold)
        : target_(target),
          pass_(pass),
          roles_(roles),
          row_(row),
          taps_(taps),
          fold_(fold),
          builder_(target, pass, pass.is_nearest() ? "resize/rows/upscale" : "resize/rows/interp",
                   rows_pipeline(pass)) {}

    // None if the shape has patches, and they cannot hold a band.
    std::optional<Launch> launch(bool may_patch) {
        choose_options(may_patch);
        p_.axes = add_axes(builder_, pass_, roles_, row_.inner, options_.slices_first);
        if (fold_ != nullptr) {
            builder_.sweeps_source(pass_.source, {roles_.y, roles_.x});
        }
        add_columns();
        p_.columns = static_cast<int>(row_.columns);
        p_.source_alignment = stride_bits_across(pass_.source, roles_.channel);
        p_.destination_alignment = destination_alignment(pass_, roles_, row_);
        divide_row();
        if (!add_rows()) {
            return std::nullopt;
        }
        builder_.define(options_);
        const int64_t items = count_items();
        return builder_.finish(p_, items);
    }

private:
    [[nodiscard]] int64_t bytes() const { return element_size(pass_.destination); }
    [[nodiscard]] int64_t row_items() const { return divide_up(row_.columns, options_.elements); }
    [[nodiscard]] int64_t full_team() const { return int64_t{1} << ceil_log2(shape_.width); }
    [[nodiscard]] int64_t crew_slices() const {
        return options_.slices_first ? p_.axes.slices.value : 1;
    }
    [[nodiscard]] int64_t crew_items() const {
        return options_.row_phases * p_.team.value * crew_slices();
    }
    [[nodiscard]] int64_t crews_in_group() const { return shape_.group / crew_items(); }

    void choose_options(bool may_patch) {
        options_.slices_first = takes_slices_first(pass_, roles_, row_);
        const bool is_folded = fold_ != nullptr;
        shape_ = builder_.choose_shape(
            is_folded ? folded_words(pass_, roles_) : kind_words(pass_, roles_, row_, taps_),
            rows_shapes,
            (is_folded ? "" : finer_words(pass_, roles_, row_)) + (may_patch ? " patched" : ""));
        const int64_t patch = may_patch ? patch_length(shape_, pass_.source) : 0;
        if (builder_.claim_local_memory(patch * patch_element_bytes(pass_.source))) {
            options_.patch_length = patch;
        }
        options_.elements = round_up(shape_.elements, row_.run);
        if (is_ragged(pass_, roles_, row_) && !is_down(pass_, roles_)) {
            options_.elements = fitting_elements(row_, options_.elements, full_team());
        }
        options_.run = run_length(pass_, row_, options_.elements, shape_.run);
        options_.load_runs =
            row_.run > 1 && options_.patch_length == 0 && !is_image(pass_.source) &&
            pass_.keeps(roles_.channel) &&
            shared_run_length(pass_.source, pass_.source, roles_.channel) >= row_.run;
        options_.dense_rows = row_.dense;
        options_.interleaved = !row_.planar;
        options_.mends_holes = !pass_.is_nearest() && !element_type(pass_.source.type).is_integer;
        options_.y_taps = pass_.blends(roles_.y) ? taps_ : 1;
        if (pass_.blends(roles_.z)) {
            options_.z_taps = pass_.axis(roles_.z).taps <= 2 ? 2 : most_plane_taps;
        }
        options_.row_phases = steps_down_image(pass_.destination, roles_.y) ? shape_.phases : 1;
    }

    // A long table is not copied unless patches need it.
    void keep_starts(const std::vector<int32_t>& starts) {
        if (options_.patch_length > 0) {
            x_starts_ = starts;
        }
    }

    void add_columns() {
        const AxisTable& x = pass_.axis(roles_.x);
        Axis& axis = p_.axes.x;
        options_.tap_step = is_image(pass_.source) && options_.patch_length > 0 ? 1 : 0;
        if (!pass_.blends(roles_.x)) {
            axis = builder_.add_axis(roles_.x);
            keep_starts(x.first);
            return;
        }
        // A window lies within the source, or stands still on a source of one pixel.
        x_taps_ = std::min(taps_, x.highest - x.lowest + 1);
        std::vector<int32_t> starts = window_starts(x, x_taps_);
        for (int32_t& start : starts) {
            start = std::clamp(start, x.lowest, x.highest - x_taps_ + 1);
        }
        const int64_t step = pass_.source.strides[roles_.x] / element_size(pass_.source);
        if (x_taps_ == 1) {
            axis.source_step = {};
        } else if (!is_image(pass_.source) && step > 0 && step <= most_constant_step) {
            options_.tap_step = step;
        }
        options_.x_taps = std::max(x_taps_, 2);
        options_.window_width = fold_ != nullptr ? fold_->window_width : options_.x_taps;
        p_.window_step = fold_ != nullptr ? fold_->window_step : 0;
        options_.chained_windows = fold_ == nullptr && row_.planar && !is_down(pass_, roles_) &&
                                   moves_a_pixel_at_most(starts);
        keep_starts(starts);
        std::vector<int32_t> weights = weights_from(x, starts, WEIGHT_WORDS(x_taps_), true);
        axis.first = builder_.add_table(std::move(starts));
        axis.weights = builder_.add_table(std::move(weights));
    }

    // Among teams.
    void divide_row() {
        const int64_t items = row_items();
        const bool stores_one_run = options_.run == options_.elements &&
                                    p_.destination_alignment % (options_.run * bytes()) == 0;
        int64_t team = full_team();
        if (!row_.dense) {
            // The widest that leaves at most an eighth of the items idle.
            while (round_up(items, team) > items + items / 8) {
                team /= 2;
            }
        } else if (round_up(items, team) <= items + items / 4 ||
                   (row_.is_wide() && !stores_one_run)) {
            // Idle items cost less than stores that end within a sector. Constant offsets are known
            // to repay further programs only on NVIDIA.
            options_.team_size = target_.device.is_nvidia() ? team : 0;
        } else {
            team = even_portion(items, team);
        }
        p_.team = divider(team);
        p_.teams = divider(divide_up(items, team));
    }

    // Divides a plane's rows into bands, and those among strips. False if no patch holds a band.
    bool add_rows() {
        const AxisTable& y = pass_.axis(roles_.y);
        const int phases = static_cast<int>(options_.row_phases);
        const int taps = static_cast<int>(options_.y_taps);
        BandShape band{taps, std::max(shape_.rows, taps),
                       static_cast<int>(even_portion(divide_up(y.length, phases), shape_.height)),
                       phases};
        std::vector<Schedule> schedules = schedule_bands(y, window_starts(y, taps), band);
        options_.y_taps = band.taps;
        options_.rows = band.rows;
        // With an image's reads, this form was up to a quarter slower on NVIDIA.
        options_.lone_outputs = !row_.has_image && !schedules.front().shares_windows &&
                                !schedules.back().shares_windows;

        const int repeats = target_.affordable_repeats(
            shape_.repeats, phases * row_items() * plane_count(p_.axes) * usual_bands(schedules));
        const std::vector<int> counts = options_.patch_length > 0
                                            ? add_patches(schedules, band, repeats)
                                            : bands_in_strips(schedules, repeats);
        if (counts.empty()) {
            return false;
        }
        p_.band_groups = divider(1);
        for (int lead = 0; lead < phases; ++lead) {
            Schedule& schedule = schedules[lead];
            BandList& list = lead == 0 ? p_.even : p_.odd;
            list.bands = schedule.bands;
            list.bands_per_item = counts[lead];
            p_.band_groups = divider(
                std::max<int64_t>(p_.band_groups.value, divide_up(list.bands, counts[lead])));
            list.schedule = builder_.add_table(std::move(schedule.words));
            if (taps > 1) {
                list.weights = builder_.add_table(
                    weights_from(y, schedule.starts, WEIGHT_WORDS(band.taps), false));
            }
        }
        return true;
    }

    // Where one start needs far more bands than the other, its items take more of them.
    static int usual_bands(const std::vector<Schedule>& schedules) {
        const auto [fewest, most] = std::minmax({schedules.front().bands, schedules.back().bands});
        return most > fewest + fewest / 4 + 1 ? fewest : most;
    }

    // For each schedule.
    static std::vector<int> bands_in_strips(const std::vector<Schedule>& schedules, int repeats) {
        const int64_t strips = divide_up(usual_bands(schedules), repeats);
        std::vector<int> counts(schedules.size());
        for (size_t lead = 0; lead < counts.size(); ++lead) {
            counts[lead] = static_cast<int>(divide_up(schedules[lead].bands, strips));
        }
        return counts;
    }

    // Returns bands_in_strips, for as many of the `repeats` as a patch holds; empty for none.
    std::vector<int> add_patches(const std::vector<Schedule>& schedules, const BandShape& band,
                                 int repeats) {
        if (crews_in_group() == 0) {
            return {};
        }
        const Patches patches(pass_, roles_, row_, p_.team.value * options_.elements, x_starts_,
                              fold_ != nullptr ? fold_->reach() : x_taps_);
        const int64_t length = options_.patch_length / crews_in_group();
        const int64_t most_rows = patches.rows_within(length);
        for (repeats = std::min(repeats, usual_bands(schedules)); repeats > 0; --repeats) {
            std::vector<int> counts = bands_in_strips(schedules, repeats);
            const std::vector<RowSpan> spans = rows_of_strips(schedules, band, counts);
            if (std::all_of(spans.begin(), spans.end(),
                            [&](RowSpan span) { return span.height <= most_rows; })) {
                p_.patch = patches.lay_out(builder_, length, spans);
                return counts;
            }
        }
        return {};
    }

    int64_t count_items() {
        const int64_t strips = plane_count(p_.axes) * p_.band_groups.value;
        const int64_t crews = strips / crew_slices() * p_.teams.value;
        p_.patch.all_crews = to_step(crews);
        p_.patch.crew = divider(crew_items());
        p_.patch.crews = static_cast<int>(crews_in_group());
        return options_.patch_length > 0 ? divide_up(crews, crews_in_group()) * shape_.group
                                         : crews * crew_items();
    }

    const Target& target_;
    const Pass& pass_;
    const AxisRoles& roles_;
    const Row& row_;
    int taps_;
    const Fold* fold_;  // null unless the pass is its
    PassBuilder builder_;
    LaunchShape shape_;
    RowsOptions options_;
    BandParameters p_{};
    std::vector<int32_t> x_starts_;  // empty if x is kept, or without patches
    int x_taps_ = 1;
};

std::optional<Launch> lay_out(const Target& target, const Pass& pass, const AxisRoles& roles,
                              const Row& row, int taps, const Fold* fold) {
    if (suits_patches(pass, roles, row)) {
        if (auto launch = RowsLayout(target, pass, roles, row, taps, fold).launch(true)) {
            return launch;
        }
    }
    return RowsLayout(target, pass, roles, row, taps, fold).launch(false);
}

}  // namespace

std::optional<Launch> rows_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> roles = band_roles(pass);
    if (!works_along_rows(pass) || !roles || !keeps_pass_order(pass, *roles, roles->x)) {
        return std::nullopt;
    }
    const std::optional<Row> row = describe_row(pass, *roles);
    const int taps = row ? tap_class(pass, *roles, *row) : 0;
    if (!row || taps == 0 || row->columns > 16 * max_tabled_length ||
        pass.axis(roles->y).length > max_tabled_length) {
        return std::nullopt;
    }
    if (const std::optional<Fold> fold = fold_planes(pass, *roles, *row)) {
        Row folded = *row;
        folded.columns = fold->pass.destination.shape[roles->x];
        return lay_out(target, fold->pass, *roles, folded, fold->pass.axis(roles->x).taps, &*fold);
    }
    return lay_out(target, pass, *roles, *row, taps, nullptr);
}

}  // namespace clrs
