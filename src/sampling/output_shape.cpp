#include "sampling/output_shape.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/geometry.hpp"
#include "sampling/limits.hpp"
#include "sampling/names.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

// The destination's shape if nothing were resized.
std::vector<int64_t> unresized_shape(const clrs_resize& resize, const clrs_tensor& source) {
    framework_name(resize.arithmetic, "resize.arithmetic");
    require(source.rank >= 1 && source.rank <= CLRS_MAX_RANK, "source.rank is ", source.rank,
            ": it must be 1 to ", CLRS_MAX_RANK);
    std::vector<int64_t> shape;
    for (int axis = 0; axis < source.rank; ++axis) {
        require(source.shape[axis] >= 0, Field{"source.shape", axis}, " is ", source.shape[axis],
                ": it cannot be negative");
        const bool reordered = resize.channel_order != nullptr && axis == resize.channel_axis;
        shape.push_back(reordered ? resize.channel_count
                                  : source_window_length(resize, source, axis));
    }
    return shape;
}

void check_resized_length(int axis, double length) {
    if (length > longest_resized_axis) {
        fail(CLRS_OVER_LIMIT, "axis ", axis, " would have length ",
             static_cast<int64_t>(std::min(length, 0x1p62)), ": the limit is ",
             longest_resized_axis);
    }
}

// Lists the axes in `axes`, and clears what an earlier call set for them. A box's length, to
// the nearest pixel, takes the source's place in `shape`.
std::vector<int> reset_axes(clrs_resize& resize, std::vector<int64_t>& shape, uint32_t axes) {
    require(axes != 0 && axes >> shape.size() == 0, "axes is ", axes,
            ": it needs a bit for each axis to resize, and the source has rank ", shape.size());
    std::vector<int> named;
    for (int axis = 0; (axes >> axis) != 0; ++axis) {
        if (((axes >> axis) & 1U) != 0) {
            check_resized_length(axis, static_cast<double>(shape[axis]));
            if (resize.map[axis] == CLRS_MAP_BOX) {
                check_box(resize, axis, shape[axis]);
                shape[axis] =
                    std::max(std::llround(resize.roi_end[axis] - resize.roi_start[axis]), 1LL);
            }
            named.push_back(axis);
            resize.has_scale[axis] = 0;
            resize.target_start[axis] = resize.target_length[axis] = 0;
        }
    }
    return named;
}

void set_scale(clrs_resize& resize, int axis, double scale) {
    resize.has_scale[axis] = 1;
    resize.scale[axis] = scale;
}

struct Ratio {
    int64_t out, in;

    bool operator<(const Ratio& other) const { return out * other.in < other.out * in; }
    [[nodiscard]] Ratio change() const { return {std::abs(out - in), in}; }
    [[nodiscard]] int64_t of(int64_t length) const { return (2 * length * out + in) / (2 * in); }
};

// ONNX keeps the common scale although the lengths are rounded. Elsewhere only sizes are given.
int64_t keep_aspect(clrs_resize& resize, int axis, int64_t length, Ratio ratio) {
    if (resize.arithmetic == CLRS_LIKE_ONNXRUNTIME) {
        const float scale = static_cast<float>(ratio.out) / static_cast<float>(ratio.in);
        set_scale(resize, axis, scale);
        return std::llround(scale * static_cast<float>(length));
    }
    if (resize.arithmetic == CLRS_LIKE_EXACT && length * ratio.out % ratio.in != 0) {
        set_scale(resize, axis, static_cast<double>(ratio.out) / static_cast<double>(ratio.in));
    }
    return ratio.of(length);
}

double scaled_length(clrs_framework like, int64_t length, double scale) {
    switch (like) {
        case CLRS_LIKE_ONNXRUNTIME:
        case CLRS_LIKE_MNN:
            return std::floor(static_cast<float>(length) * static_cast<float>(scale));
        case CLRS_LIKE_OPENCV:
        case CLRS_LIKE_PILLOW:
            return std::rint(static_cast<double>(length) * scale);
        default:
            return std::floor(static_cast<double>(length) * scale);
    }
}

// The others are only ever told the output's size.
bool takes_scales(clrs_framework like) {
    return like != CLRS_LIKE_TFLITE && like != CLRS_LIKE_GGML && like != CLRS_LIKE_PILLOW;
}

Ratio common_ratio(const std::vector<Ratio>& ratios, clrs_fit fit) {
    for (const Ratio& ratio : ratios) {
        require(ratio.in > 0 && ratio.out > 0, "fit is ", fit, ", but a length of ", ratio.in,
                " and a size of ", ratio.out, " have no aspect ratio to keep");
    }
    if (fit == CLRS_FIT_LEAST_CHANGE) {
        return *std::min_element(ratios.begin(), ratios.end(),
                                 [](Ratio a, Ratio b) { return a.change() < b.change(); });
    }
    const bool inside = fit == CLRS_FIT_NOT_LARGER || fit == CLRS_FIT_LETTERBOX;
    return inside ? *std::min_element(ratios.begin(), ratios.end())
                  : *std::max_element(ratios.begin(), ratios.end());
}

}  // namespace

std::vector<int64_t> shape_from_sizes(clrs_resize& resize, const clrs_tensor& source, uint32_t axes,
                                      const int64_t* sizes, clrs_fit fit) {
    check_enum({"fit"}, fit, CLRS_FIT_LEAST_CHANGE, "clrs_fit");
    std::vector<int64_t> shape = unresized_shape(resize, source);
    const std::vector<int> named = reset_axes(resize, shape, axes);
    std::vector<Ratio> ratios;
    for (const int axis : named) {
        const auto index = static_cast<int64_t>(ratios.size());
        require(sizes[index] >= 0, Field{"sizes", index}, " is ", sizes[index],
                ": it cannot be negative");
        check_resized_length(axis, static_cast<double>(sizes[index]));
        ratios.push_back({sizes[index], shape[axis]});
        shape[axis] = sizes[index];
    }
    if (fit == CLRS_FIT_STRETCH) {
        return shape;
    }

    const Ratio common = common_ratio(ratios, fit);
    const bool shape_gives_way = fit != CLRS_FIT_LETTERBOX && fit != CLRS_FIT_CROP;
    for (size_t k = 0; k < named.size(); ++k) {
        const int axis = named[k];
        const int64_t in = ratios[k].in;
        const int64_t length = std::max<int64_t>(
            shape_gives_way ? keep_aspect(resize, axis, in, common) : common.of(in), 1);
        check_resized_length(axis, static_cast<double>(length));
        if (shape_gives_way) {
            shape[axis] = length;
        } else {
            resize.target_start[axis] = (shape[axis] - length) / 2;
            resize.target_length[axis] = length;
        }
    }
    return shape;
}

std::vector<int64_t> shape_from_scales(clrs_resize& resize, const clrs_tensor& source,
                                       uint32_t axes, const double* scales) {
    std::vector<int64_t> shape = unresized_shape(resize, source);
    int64_t index = 0;
    for (const int axis : reset_axes(resize, shape, axes)) {
        const Field field{"scales", index};
        const double scale = scales[index++];
        check_scale(field, scale);
        const double length = scaled_length(family_of(resize.arithmetic), shape[axis], scale);
        require(length > 0 || shape[axis] == 0, field, " is ", scale,
                ", which leaves nothing of a length of ", shape[axis]);
        check_resized_length(axis, length);
        shape[axis] = static_cast<int64_t>(length);
        if (takes_scales(family_of(resize.arithmetic))) {
            set_scale(resize, axis, scale);
        }
    }
    return shape;
}

std::vector<int64_t> shape_from_geometry(clrs_resize& resize, const clrs_tensor& source,
                                         uint32_t axes, const clrs_geometry& geometry) {
    std::vector<int64_t> shape = unresized_shape(resize, source);
    const std::vector<int> named = reset_axes(resize, shape, axes);
    require(named.size() == 2, "a geometry is for two axes, height and width, not ", named.size());
    const Framing framing =
        frame_picture(geometry, {shape[named[0]], shape[named[1]]}, resize.arithmetic);
    for (size_t k = 0; k < named.size(); ++k) {
        const int axis = named[k];
        check_resized_length(axis, static_cast<double>(framing.resized[k]));
        shape[axis] = framing.shape[k];
        if (framing.resized[k] != shape[axis]) {
            resize.target_start[axis] = framing.start[k];
            resize.target_length[axis] = framing.resized[k];
        }
    }
    return shape;
}

}  // namespace clrs
