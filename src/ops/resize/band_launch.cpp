// Lays out upscale.cl and interp.cl.
#include "ops/resize/roles.hpp"
#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int max_taps = 4;
constexpr int texel_lanes = 4;

// Under this, a fixed team would leave too many of its items idle.
constexpr int64_t least_dense_columns = 96;

// How a row of the destination lies in both tensors.
struct Row {
    int64_t inner;  // channels in it
    int64_t columns;
    int run;  // channels that can be loaded or stored at once, else 1
    bool has_image;
    bool contiguous;  // in the destination

    [[nodiscard]] const char* word(int64_t element_bytes) const {
        if (has_image) {
            return "image";
        }
        if (run > 1) {
            return run * element_bytes > 4 ? "vector" : "short-vector";
        }
        return inner > 1 ? "interleaved" : "planar";
    }
};

bool steps_down_image(const clrs_tensor& tensor, int axis) {
    return is_image(tensor) && tensor.step_x[axis] == 0 && tensor.step_y[axis] == 1;
}

// Items take neighbouring rows of an image along y, so that axis should lead down it.
std::optional<AxisRoles> band_roles(const Pass& pass) {
    std::optional<AxisRoles> axes = assign_roles(pass, pass.destination);
    if (axes && steps_down_image(pass.destination, axes->z) &&
        pass.axis(axes->z).kind == pass.axis(axes->y).kind) {
        std::swap(axes->y, axes->z);
    }
    return axes;
}

// A blend that leaves x or y alone is rare, so it gets no specialisations that would each cost a
// program.
bool treats_axes_alike(const Pass& pass, const AxisRoles& axes) {
    return pass.is_nearest() || (pass.blends(axes.x) && pass.blends(axes.y));
}

std::optional<Row> describe_row(const Pass& pass, const AxisRoles& axes) {
    const clrs_tensor& source = pass.source;
    const clrs_tensor& destination = pass.destination;
    Row row{1, 0, 1, is_image(source) || is_image(destination), false};
    if (row.has_image) {
        if ((is_image(source) && (source.lanes != texel_lanes || !pass.keeps(axes.channel))) ||
            (is_image(destination) && destination.lanes != texel_lanes)) {
            return std::nullopt;
        }
        row.run = texel_lanes;
        // Where slices lie one below the other, a row takes them in pairs.
        row.inner = steps_down_image(destination, axes.channel) ? 2 * texel_lanes : texel_lanes;
    } else if (axes.interleaved) {
        row.inner =
            destination.packed_axis >= 0 ? destination.lanes : destination.shape[axes.channel];
        if (pass.keeps(axes.channel) &&
            (destination.packed_axis >= 0 || treats_axes_alike(pass, axes))) {
            // The 8-bit pipelines serve pictures, so longer runs would not repay their programs.
            row.run = std::min(shared_run_length(source, destination, axes.channel),
                               pass.is_fixed_point() ? texel_lanes : 16);
        }
    }
    row.columns = row.inner * destination.shape[axes.x];
    row.contiguous = !row.has_image && (row.inner == 1 || is_adjacent(destination, axes.channel)) &&
                     destination.strides[axes.x] == row.inner * element_size(destination);
    return row;
}

// 2 or 4, for both axes alike so that fewer programs serve; 0 if this kernel has too few.
int tap_class(const Pass& pass, const AxisRoles& axes) {
    const AxisTable& x = pass.axis(axes.x);
    const int needed = std::max(x.taps, pass.axis(axes.y).taps);
    const int taps = needed <= 2 ? 2 : max_taps;
    const bool window_fits = !pass.blends(axes.x) || x.highest - x.lowest + 1 >= taps;
    return needed <= max_taps && pass.axis(axes.z).taps <= max_taps && window_fits ? taps : 0;
}

std::string kind_words(const Pass& pass, const AxisRoles& axes, const Row& row, int taps) {
    const AxisTable& y = pass.axis(axes.y);
    std::string words = row.word(element_size(pass.destination));
    words += " " + std::to_string(element_size(pass.destination)) + "-byte";
    words += y.highest - y.lowest >= y.length ? " down" : " up";
    words += pass.is_nearest() ? "" : " " + std::to_string(taps) + "-tap";
    return words + (pass.blends(axes.z) ? " 3-d" : "");
}

// A window that steps back would start a new band.
AxisTable rows_in_order(const AxisTable& y, int taps) {
    std::optional<AxisTable> ordered =
        y.kind == AxisTable::Kind::blend ? with_ordered_windows(y) : std::nullopt;
    return ordered && ordered->taps <= taps ? std::move(*ordered) : AxisTable(y);
}

void add_axis_tables(PassBuilder& builder, const Pass& pass, const AxisRoles& axes,
                     const AxisTable& y, int taps, Roles& roles) {
    if (pass.blends(axes.x)) {
        const AxisTable x = with_taps(pass.axis(axes.x), taps, true);
        roles.x.first = builder.add_table(x.first);
        roles.x.weights = builder.add_table(weight_words(x));
    } else {
        roles.x = builder.add_axis(axes.x);
    }
    if (pass.blends(axes.y)) {
        roles.y.weights = builder.add_table(weight_words(with_taps(y, taps, false)));
    }
}

// Where a run may start in the destination, as the bits that its address may have set.
unsigned destination_alignment(const Pass& pass, const AxisRoles& axes, const Row& row) {
    clrs_tensor destination = pass.destination;
    if (row.run > 1) {
        return stride_bits_across(destination, axes.channel);
    }
    destination.strides[axes.x] = element_size(destination) * (row.contiguous ? row.columns : 1);
    return stride_bits_across(destination, row.inner > 1 ? axes.channel : -1);
}

// Shares a row out among work-items, and returns how many it takes.
int64_t divide_row(PassBuilder& builder, const Pass& pass, const AxisRoles& axes, const Row& row,
                   const LaunchShape& shape, BandParameters& parameters) {
    const int elements = static_cast<int>(round_up(shape.elements, row.run));
    const int longest_store = static_cast<int>(16 / element_size(pass.destination));
    builder.define("ELEMENTS", elements);
    builder.define("RUN", row.run > 1 ? row.run : std::min(elements & -elements, longest_store));
    builder.define_if(row.run > 1 && !row.has_image, "LOAD_RUNS");
    const bool dense = row.contiguous && row.run == 1 && row.columns >= least_dense_columns &&
                       treats_axes_alike(pass, axes);
    // Other rows of one channel share the program of several.
    builder.define_if(row.inner > 1 || !dense, "INTERLEAVED");

    const int64_t items = divide_up(row.columns, elements);
    if (dense) {
        parameters.team_bits = ceil_log2(shape.width);
        builder.define("DENSE", int64_t{1} << parameters.team_bits);
        builder.define_if(!pass.is_nearest() && row.inner == 1 && is_adjacent(pass.source, axes.x),
                          "ADJACENT_TAPS");
    } else {
        // The widest team that leaves at most an eighth of the items idle.
        parameters.team_bits = ceil_log2(shape.width);
        while (round_up(items, int64_t{1} << parameters.team_bits) > items + items / 8) {
            --parameters.team_bits;
        }
    }
    parameters.columns = static_cast<int>(row.columns);
    parameters.source_alignment = stride_bits_across(pass.source, axes.channel);
    parameters.destination_alignment = destination_alignment(pass, axes, row);
    return round_up(items, int64_t{1} << parameters.team_bits);
}

}  // namespace

std::optional<Launch> band_launch(const Target& target, const Pass& pass) {
    const std::optional<AxisRoles> axes = band_roles(pass);
    if (!axes || !keeps_pass_order(pass, *axes)) {
        return std::nullopt;
    }
    // convolve_fixed takes a single 8-bit pass too, with a program that is needed anyway.
    if (pass.tables.pipeline == Pipeline::fixed_point && !treats_axes_alike(pass, *axes) &&
        !is_image(pass.destination)) {
        return std::nullopt;
    }
    const std::optional<Row> row = describe_row(pass, *axes);
    const int taps = tap_class(pass, *axes);
    if (!row || taps == 0 || row->columns > 16 * max_tabled_length ||
        pass.axis(axes->y).length > max_tabled_length) {
        return std::nullopt;
    }
    const AxisTable y = rows_in_order(pass.axis(axes->y), taps);

    PassBuilder builder(target, pass, pass.is_nearest() ? "upscale" : "interp");
    const LaunchShape shape = builder.choose_shape(kind_words(pass, *axes, *row, taps));
    const int y_taps = pass.blends(axes->y) ? taps : 1;
    const int rows = std::max(shape.rows, y_taps);
    const int phases = steps_down_image(pass.destination, axes->y) ? shape.phases : 1;
    builder.define("ROWS", rows);
    builder.define("PHASES", phases);
    if (!pass.is_nearest()) {
        builder.define("X_TAPS", pass.blends(axes->x) ? taps : 1);
        builder.define("Y_TAPS", y_taps);
        builder.define_if(pass.blends(axes->z), "BLEND_Z");
    }

    BandParameters parameters{};
    parameters.roles = add_roles(builder, pass, *axes, row->inner);
    add_axis_tables(builder, pass, *axes, y, taps, parameters.roles);
    const int64_t row_items = divide_row(builder, pass, *axes, *row, shape, parameters);
    parameters.row_items = divider(row_items);

    const Schedule schedule = schedule_bands(y, {y_taps, rows, shape.height, phases});
    const int64_t strips = phases * row_items * plane_count(parameters.roles);
    parameters.schedule = builder.add_table(schedule.words);
    // Where one start needs far more bands than the other, its items take more of them.
    const auto [fewest, most] =
        std::minmax_element(schedule.bands.begin(), schedule.bands.begin() + phases);
    const int bands = *most > *fewest + *fewest / 4 + 1 ? *fewest : *most;
    const int64_t groups =
        divide_up(bands, target.affordable_repeats(shape.repeats, strips * bands));
    parameters.band_groups = divider(groups);
    parameters.even = {schedule.bands[0], static_cast<int>(divide_up(schedule.bands[0], groups))};
    parameters.odd = {schedule.bands[1], static_cast<int>(divide_up(schedule.bands[1], groups))};
    return builder.finish_pass(parameters, strips * groups);
}

}  // namespace clrs
