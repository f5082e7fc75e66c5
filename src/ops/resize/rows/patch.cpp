#include "ops/resize/rows/patch.hpp"

#include "ops/resize/table_forms.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Any patch of so many is refused, and sums of a few still fit in an int.
constexpr int64_t too_wide = 1 << 20;

int64_t element_stride(const clrs_tensor& tensor, int axis) {
    return tensor.strides[axis] / element_size(tensor);
}

// Whether a crew reads every slice.
bool has_all_channels(const Pass& pass, const AxisRoles& roles, const Row& row) {
    return pass.source.packed_axis < 0 && (row.inner > 1 || takes_slices_first(pass, roles, row));
}

// From the first element that a crew reads of a pixel to its last.
int64_t pixel_length(const Pass& pass, const AxisRoles& roles, const Row& row) {
    const clrs_tensor& source = pass.source;
    return has_all_channels(pass, roles, row)
               ? (source.shape[roles.channel] - 1) * element_stride(source, roles.channel) + 1
               : row.inner;
}

// The least that is as far past a multiple of `run` as `step` is.
int64_t pitch_like(int64_t step, int64_t least, int64_t run) {
    return round_up(least, run) + step % run;
}

}  // namespace

bool suits_patches(const Pass& pass, const AxisRoles& roles, const Row& row) {
    const clrs_tensor& source = pass.source;
    const AxisTable& y = pass.axis(roles.y);
    const bool skips_rows = y.highest - y.lowest >= int64_t{y.taps} * y.length / 4 * 5 + 4;
    if (skips_rows || element_size(source) > 4 || runs_backwards(source)) {
        return false;
    }
    const bool reads_one_slice =
        source.packed_axis < 0 || (pass.keeps(roles.channel) && row.inner == source.lanes &&
                                   !takes_slices_first(pass, roles, row));
    if (is_image(source)) {
        return reads_one_slice && source.shape[roles.x] > 1 &&
               pass.axis(roles.x).highest > pass.axis(roles.x).lowest;
    }
    const int64_t step = element_stride(source, roles.x);
    const int64_t pixel = pixel_length(pass, roles, row);
    return reads_one_slice && pixel <= step && step <= 2 * pixel;
}

int64_t patch_element_bytes(const clrs_tensor& source) {
    return is_image(source) ? int64_t{widest_run_bytes} : element_size(source);
}

int64_t patch_length(const LaunchShape& shape, const clrs_tensor& source) {
    return round_up(int64_t{shape.group} * shape.patch, widest_run_bytes) /
           patch_element_bytes(source);
}

Patches::Patches(const Pass& pass, const AxisRoles& roles, const Row& row, int64_t team_columns,
                 const std::vector<int32_t>& starts, int taps)
    : run_(widest_run_bytes / patch_element_bytes(pass.source)),
      planes_(pass.axis(roles.z).taps),
      plane_step_(element_stride(pass.source, roles.z)) {
    const clrs_tensor& source = pass.source;
    int64_t pixels = 0;
    for (int64_t column = 0; column < row.columns; column += team_columns) {
        int64_t left = column / row.inner;
        int64_t right = (std::min(column + team_columns, row.columns) - 1) / row.inner;
        if (!starts.empty()) {
            const auto [least, most] = std::minmax_element(&starts[left], &starts[right] + 1);
            left = *least;
            right = *most;
        }
        lefts_.push_back(static_cast<int32_t>(left));
        pixels = std::max(pixels, right - left + taps);
    }
    pixels = std::clamp<int64_t>(pixels, 2, too_wide);
    // All are as wide, so the last ones are moved back into the source.
    const int32_t last_left =
        std::max(pass.axis(roles.x).highest + 1 - static_cast<int32_t>(pixels), 0);
    for (int32_t& left : lefts_) {
        left = std::min(left, last_left);
    }
    if (is_image(source)) {
        layout_.width = layout_.pitch = static_cast<int>(pixels);
        layout_.inverse_length = static_cast<unsigned>(divide_up(int64_t{1} << 32, pixels));
        return;
    }
    const int64_t width = std::min(
        (pixels - 1) * element_stride(source, roles.x) + pixel_length(pass, roles, row), too_wide);
    const int64_t row_step = element_stride(source, roles.y);
    const int64_t runs = std::max<int64_t>(divide_up(width + run_ - 1, run_), 2);
    const int64_t pitch = std::min(pitch_like(row_step, runs * run_, run_), row_step);
    layout_.source_length =
        to_step(static_cast<int64_t>(extent_of(source).bytes) / element_size(source));
    layout_.has_all_channels = has_all_channels(pass, roles, row) ? 1 : 0;
    layout_.width = static_cast<int>(width);
    layout_.pitch = static_cast<int>(pitch);
    if (pitch != row_step) {
        layout_.runs_in_segment = static_cast<int>(runs);
        layout_.inverse_length = static_cast<unsigned>(divide_up(int64_t{1} << 32, runs));
        layout_.pitch_past_runs = static_cast<int>(pitch - runs * run_);
    }
}

// A plane has room for a run on either side, and the next starts anywhere in a third.
int64_t Patches::rows_within(int64_t length) const {
    const int64_t room =
        length / planes_ / run_ * run_ - 3 * run_ - (planes_ > 1 ? run_ : 0) - layout_.width;
    return room < 0 ? 0 : room / std::max(layout_.pitch, 1) + 1;
}

PatchLayout Patches::lay_out(PassBuilder& builder, int64_t length,
                             const std::vector<RowSpan>& rows) const {
    PatchLayout layout = layout_;
    layout.lefts = builder.add_table(lefts_);
    layout.rows = builder.add_table(as_words(rows));
    layout.length = static_cast<int>(length / run_ * run_);
    layout.plane_pitch =
        static_cast<int>(pitch_like(plane_step_, length / planes_ / run_ * run_ - run_, run_));
    return layout;
}

}  // namespace clrs
