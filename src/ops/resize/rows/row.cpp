#include "ops/resize/rows/row.hpp"

#include "tensor/tensor.hpp"

namespace clrs {
namespace {

constexpr int texel_lanes = 4;

// Under this, a row is too few runs to divide evenly.
constexpr int64_t least_sized_columns = 24;

const char* row_word(const Row& row, int64_t element_bytes) {
    if (row.has_image) {
        return "image";
    }
    if (row.run > 1) {
        return row.run * element_bytes > 4 ? "vector" : "short-vector";
    }
    return row.planar ? "planar" : "interleaved";
}

bool interleaves(const clrs_tensor& tensor, int axis, int x) {
    return !is_image(tensor) && tensor.shape[axis] > 1 &&
           std::abs(tensor.strides[axis]) < std::abs(tensor.strides[x]);
}

}  // namespace

bool steps_down_image(const clrs_tensor& tensor, int axis) {
    return is_image(tensor) && tensor.step_x[axis] == 0 && tensor.step_y[axis] == 1;
}

std::optional<AxisRoles> band_roles(const Pass& pass) {
    std::optional<AxisRoles> roles = assign_roles(pass, pass.destination);
    if (roles && steps_down_image(pass.destination, roles->z) &&
        pass.axis(roles->z).kind == pass.axis(roles->y).kind) {
        std::swap(roles->y, roles->z);
    }
    if (roles && may_choose_channel(pass, *roles) && !pass.blends(roles->z) &&
        interleaves(pass.source, roles->z, roles->x)) {
        std::swap(roles->z, roles->channel);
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

bool takes_slices_first(const Pass& pass, const AxisRoles& roles, const Row& row) {
    return stored_length(pass.destination, roles.channel) > row.inner &&
           (interleaves(pass.source, roles.channel, roles.x) ||
            steps_down_image(pass.destination, roles.channel));
}

bool is_ragged(const Pass& pass, const AxisRoles& roles, const Row& row) {
    return row.dense &&
           destination_alignment(pass, roles, row) % (4 * element_size(pass.destination)) != 0;
}

int64_t fitting_elements(const Row& row, int64_t elements, int64_t team) {
    // An item's own overhead is about that of one element.
    const auto cost = [&](int64_t count) {
        return divide_up(row.columns, count * team) * (count + 1);
    };
    int64_t best = elements;
    for (const int64_t count : {std::max<int64_t>(elements - 1, 1), elements + 1}) {
        best = cost(count) < cost(best) && 8 * cost(count) <= 7 * cost(elements) ? count : best;
    }
    return best;
}

std::string kind_words(const Pass& pass, const AxisRoles& roles, const Row& row, int taps) {
    std::string words = row_word(row, element_size(pass.destination));
    words += pass.is_nearest() && row.planar && !row.is_wide() ? " narrow" : "";
    words += " " + std::to_string(element_size(pass.destination)) + "-byte";
    words += is_down(pass, roles) ? " down" : " up";
    words += pass.is_nearest() ? "" : " " + std::to_string(1 << ceil_log2(taps)) + "-tap";
    return words + (pass.blends(roles.z) ? " 3-d" : "");
}

std::string finer_words(const Pass& pass, const AxisRoles& roles, const Row& row) {
    std::string words = row.columns < least_sized_columns ? " tiny"
                        : row.is_wide()                   ? " wide"
                                                          : " short";
    const AxisTable& x = pass.axis(roles.x);
    words += x.length < 2 * (x.highest - x.lowest + 1) ? " mild" : "";
    words += pass.blends(roles.y) ? "" : " picked-rows";
    words += is_ragged(pass, roles, row) ? " ragged" : "";
    words += row.run >= 8 ? " long-runs" : "";
    words += steps_down_image(pass.destination, roles.channel) ? " stacked" : "";
    return words + (element_size(pass.source) < element_size(pass.destination) ? " widening" : "");
}

std::string folded_words(const Pass& pass, const AxisRoles& roles) {
    const int taps = pass.axis(roles.x).taps;
    return "folded " + std::to_string(element_size(pass.destination)) + "-byte" +
           (is_down(pass, roles) ? " down" : " up") +
           (taps == 1   ? ""
            : taps <= 4 ? " 4-tap"
                        : " 9-tap");
}

unsigned destination_alignment(const Pass& pass, const AxisRoles& roles, const Row& row) {
    clrs_tensor destination = pass.destination;
    if (row.run > 1) {
        return stride_bits_across(destination, roles.channel) |
               static_cast<unsigned>(row.inner * element_size(destination));
    }
    destination.strides[roles.x] = element_size(destination) * (row.contiguous ? row.columns : 1);
    return stride_bits_across(destination, row.inner > 1 ? roles.channel : -1);
}

}  // namespace clrs
