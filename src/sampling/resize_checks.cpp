#include "sampling/resize_checks.hpp"

#include "common/failure.hpp"
#include "sampling/channel_fields.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/limits.hpp"
#include "sampling/names.hpp"
#include "tensor/element_type.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace clrs {
namespace {

bool uses_filter_in(const clrs_resize& resize, clrs_filter first, clrs_filter last) {
    return std::any_of(std::begin(resize.filter), std::end(resize.filter),
                       [=](clrs_filter filter) { return filter >= first && filter <= last; });
}

void check_filter_settings(const clrs_resize& resize) {
    framework_name(resize.arithmetic, "resize.arithmetic");
    framework_name(resize.integer_arithmetic, "resize.integer_arithmetic");
    check_enum({"resize.edge"}, resize.edge, CLRS_EDGE_RENORMALIZE, "clrs_edge");
    require(resize.antialias == 0 || uses_filter_in(resize, CLRS_FILTER_LINEAR, CLRS_FILTER_BOX) ||
                uses_filter_in(resize, CLRS_FILTER_HAMMING, CLRS_FILTER_MITCHELL),
            "resize.antialias is ", resize.antialias,
            ", but no axis has a linear, cubic, Lanczos, box, Hamming or Mitchell filter to widen");
    if (uses_filter_in(resize, CLRS_FILTER_CUBIC, CLRS_FILTER_CUBIC)) {
        check_magnitude({"resize.cubic_coefficient"}, resize.cubic_coefficient,
                        largest_cubic_coefficient);
    }
    if (uses_filter_in(resize, CLRS_FILTER_LANCZOS, CLRS_FILTER_LANCZOS)) {
        require(resize.lanczos_lobes > 0, "resize.lanczos_lobes is ", resize.lanczos_lobes,
                ": it must be positive");
    }
}

void check_channels(const clrs_resize& resize, const clrs_tensor& source,
                    const clrs_tensor& destination) {
    const ChannelFields fields(resize, "resize");
    if (fields.is_used()) {
        const int axis = resize.channel_axis;
        require(axis >= 0 && axis < source.rank, "resize.channel_axis is ", axis,
                ", but the tensors have rank ", source.rank);
        fields.check(source.shape[axis], destination.shape[axis]);
    }
}

bool is_only_copied(clrs_type type) {
    return !element_type(type).can_blend;
}

// The least value of an integer type that is only copied, and the first past its greatest.
std::pair<double, double> integer_range(clrs_type type) {
    switch (type) {
        case CLRS_U32:
            return {0, 0x1p32};
        case CLRS_I32:
            return {-0x1p31, 0x1p31};
        case CLRS_U64:
            return {0, 0x1p64};
        default:
            return {-0x1p63, 0x1p63};
    }
}

void check_fill(Field field, double fill, clrs_type type) {
    if (type == CLRS_F64) {
        require(std::isfinite(fill), field, " is ", fill, ": it must be finite");
    } else if (is_only_copied(type)) {
        const auto [least, past] = integer_range(type);
        require(fill >= least && fill < past && fill == std::trunc(fill), field, " is ", fill,
                ", which the tensors' integer type cannot hold");
    } else {
        check_float32(field, fill);
    }
}

void check_copied_types(const clrs_resize& resize, clrs_type source, clrs_type destination) {
    if (!is_only_copied(source) && !is_only_copied(destination)) {
        return;
    }
    const auto refuse = [&](const auto&... cause) {
        fail(CLRS_UNSUPPORTED, "source.type is ", element_type(source).name,
             " and destination.type is ", element_type(destination).name,
             ": 32-bit and 64-bit integers and f64 are only copied, so ", cause...);
    };
    if (source != destination) {
        refuse("both sides must have the same type");
    }
    if (uses_filter_in(resize, CLRS_FILTER_LINEAR, CLRS_FILTER_LINEAR_EXACT)) {
        refuse("resize.filter must be nearest");
    }
    if (resize.mean != nullptr || resize.deviation != nullptr) {
        refuse("resize.mean and resize.deviation must be NULL");
    }
}

}  // namespace

void check_shared_fields(const clrs_resize& resize, const clrs_tensor& source,
                         const clrs_tensor& destination) {
    require(source.rank == destination.rank, "source.rank is ", source.rank,
            " but destination.rank is ", destination.rank);
    for (int axis = source.rank; axis < CLRS_MAX_RANK; ++axis) {
        require(resize.filter[axis] == CLRS_FILTER_NONE, Field{"resize.filter", axis}, " is ",
                resize.filter[axis], ", but the tensors have rank ", source.rank);
    }
    check_filter_settings(resize);
    check_channels(resize, source, destination);
    check_copied_types(resize, source.type, destination.type);
    check_fill({"resize.fill"}, resize.fill, source.type);
    for (int64_t c = 0; resize.channel_fill != nullptr && c < resize.channel_count; ++c) {
        check_fill({"resize.channel_fill", c}, resize.channel_fill[c], source.type);
    }
}

}  // namespace clrs
