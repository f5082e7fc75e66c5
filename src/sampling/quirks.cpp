#include "sampling/quirks.hpp"

#include "common/failure.hpp"
#include "sampling/names.hpp"

#include <algorithm>
#include <functional>

namespace clrs {
namespace {

template <class Predicate>
bool any_axis(const std::vector<PlacedAxis>& axes, const Predicate& predicate) {
    return std::any_of(axes.begin(), axes.end(),
                       [&](const PlacedAxis& axis) { return predicate(axis.request); });
}

// Frameworks copy what keeps its length, whatever scale was asked for. Maps that no framework
// offers this way keep their formula.
bool ignores_scale(const AxisRequest& axis, bool shape_is_kept) {
    if (axis.filter == CLRS_FILTER_POOL) {
        return true;
    }
    if (axis.in != axis.out || axis.map >= CLRS_MAP_CROP) {
        return false;
    }
    switch (axis.arithmetic) {
        case CLRS_LIKE_TORCH:
            return axis.filter == CLRS_FILTER_LINEAR || axis.blends_torch_bytes() ||
                   (axis.blends() && axis.antialias);
        case CLRS_LIKE_ONNXRUNTIME:
            return shape_is_kept || axis.antialias;
        case CLRS_LIKE_OPENCV:
            return shape_is_kept;
        default:
            return false;
    }
}

template <class Predicate>
std::vector<int> innermost_first(const std::vector<PlacedAxis>& axes, const Predicate& predicate) {
    std::vector<int> order;
    for (int axis = static_cast<int>(axes.size()) - 1; axis >= 0; --axis) {
        if (predicate(axes[axis].request)) {
            order.push_back(axis);
        }
    }
    return order;
}

bool has_two_taps(const AxisRequest& axis) {
    return axis.filter == CLRS_FILTER_LINEAR || axis.two_tap_area;
}

void choose_opencv_bytes(const std::vector<PlacedAxis>& axes, Numerics& numerics) {
    if (any_axis(axes, [](const auto& axis) { return axis.blends() && !has_two_taps(axis); })) {
        return;
    }
    // Even a pass that changes nothing drops low bits.
    numerics.pass_order = innermost_first(axes, has_two_taps);
    numerics.weights = WeightFormat::opencv_two_taps;
    const bool antialias = axes.front().request.antialias;
    if (numerics.pass_order.size() != 2 || antialias) {
        fail(CLRS_UNSUPPORTED, "resize.integer_arithmetic is opencv, whose 8-bit linear takes two ",
             "axes and no antialias, but resize.filter blends ", numerics.pass_order.size(),
             " and resize.antialias is ", antialias);
    }
}

// Its passes round, so their order shows.
void order_passes_like_pillow(const std::vector<PlacedAxis>& axes, clrs_framework release,
                              std::vector<int>& order) {
    if (order.size() != 2) {
        return;
    }
    const AxisRequest& width = axes[order[0]].request;
    const AxisRequest& height = axes[order[1]].request;
    const bool is_cheaper = release == CLRS_LIKE_PILLOW13
                                ? height.in - height.out > 2 * (width.in - width.out)
                                : height.in > 100 * width.in;
    if (height.out < height.in && is_cheaper) {
        std::swap(order[0], order[1]);
    }
}

// Float32 gives the same bytes on up to two axes, but more slowly.
Numerics linear_exact_numerics(const std::vector<PlacedAxis>& axes, Numerics numerics) {
    const std::vector<int> filtered = innermost_first(axes, std::mem_fn(&AxisRequest::blends));
    const auto differs = [](const AxisRequest& axis) {
        return axis.blends() &&
               (axis.weight_bits == 0 || axis.antialias || axis.source_type != CLRS_U8);
    };
    if (filtered.size() != 2 || any_axis(axes, differs)) {
        numerics.quantize = Quantize::half_up;
        return numerics;
    }
    numerics.weights = WeightFormat::exact_two_taps;
    if (!numerics.pass_order.empty()) {
        numerics.pass_order = filtered;
    }
    return numerics;
}

void choose_byte_numerics(const std::vector<PlacedAxis>& axes, clrs_framework like,
                          Numerics& numerics) {
    const auto pools = [](const AxisRequest& axis) { return axis.filter == CLRS_FILTER_POOL; };
    if (like == CLRS_LIKE_OPENCV) {
        choose_opencv_bytes(axes, numerics);
    } else if (like == CLRS_LIKE_TORCH && !any_axis(axes, pools)) {
        numerics.weights = WeightFormat::fixed_in_int16;
    } else if (like == CLRS_LIKE_PILLOW ||
               (like == CLRS_LIKE_ONNXRUNTIME && axes.front().request.antialias)) {
        numerics.weights = WeightFormat::fixed_22_bits;
    }
}

// How a framework rounds an integer source that it blends in floating point. Those that have no
// such path are given floats by their users.
Quantize quantize_of(clrs_framework like, clrs_type type, bool antialias) {
    switch (like) {
        case CLRS_LIKE_ONNXRUNTIME:
            return antialias ? Quantize::half_up : Quantize::truncate;
        case CLRS_LIKE_TFLITE:
            return Quantize::half_up;
        case CLRS_LIKE_PILLOW:
            return type == CLRS_U16 ? Quantize::each_pass : Quantize::half_up;
        case CLRS_LIKE_OPENCV:
            return Quantize::nearest_even;
        default:
            return Quantize::none;
    }
}

}  // namespace

void apply_shape_rules(std::vector<PlacedAxis>& axes) {
    const bool shape_is_kept =
        !any_axis(axes, [](const auto& axis) { return axis.in != axis.out; });
    for (auto& [axis, placement] : axes) {
        if (axis.scale && ignores_scale(axis, shape_is_kept)) {
            axis.scale.reset();
            axis.map = axis.map == CLRS_MAP_CORNERS_FRACTIONAL ? CLRS_MAP_CORNERS : axis.map;
        }
    }
    const auto is_opencv_area = [](const AxisRequest& axis) {
        return axis.filter == CLRS_FILTER_AREA && axis.arithmetic == CLRS_LIKE_OPENCV;
    };
    const bool area_grows = any_axis(axes, [&](const AxisRequest& axis) {
        return is_opencv_area(axis) && axis.out > 0 && axis.ratio() < 1;
    });
    for (auto& [axis, placement] : axes) {
        axis.two_tap_area = area_grows && is_opencv_area(axis);
    }
}

Numerics choose_numerics(const std::vector<PlacedAxis>& axes, clrs_framework integer_arithmetic,
                         clrs_type source_type) {
    Numerics numerics;
    numerics.pass_order = innermost_first(
        axes, [](const AxisRequest& axis) { return axis.blends() && !axis.is_identity(); });
    const size_t filtered = innermost_first(axes, std::mem_fn(&AxisRequest::blends)).size();
    if (filtered == 0 || source_type < CLRS_U8) {
        return numerics;
    }
    if (any_axis(axes, [](const AxisRequest& axis) { return axis.weight_bits > 0; })) {
        return linear_exact_numerics(axes, numerics);
    }
    const clrs_framework like = family_of(integer_arithmetic);
    const bool antialias = axes.front().request.antialias;
    // A copy has no passes, but names the pipeline of other sizes so as to share their program.
    const bool copies = numerics.pass_order.empty();
    const bool has_pipeline = !copies || like != CLRS_LIKE_OPENCV || (filtered == 2 && !antialias);
    if (source_type == CLRS_U8 && has_pipeline) {
        choose_byte_numerics(axes, like, numerics);
    }
    if (copies) {
        numerics.pass_order.clear();
    }
    if (like == CLRS_LIKE_PILLOW) {
        order_passes_like_pillow(axes, integer_arithmetic, numerics.pass_order);
    }
    if (numerics.weights == WeightFormat::float32) {
        numerics.quantize = quantize_of(like, source_type, antialias);
    }
    return numerics;
}

}  // namespace clrs
