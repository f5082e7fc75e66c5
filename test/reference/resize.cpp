#include "reference/resize.hpp"

#include "reference/passes.hpp"

namespace reference {
namespace {

int64_t window_length(int64_t start, int64_t length, int64_t whole) {
    return length != 0 ? length : whole - start;
}

Array cropped(const Array& source, const std::vector<Axis>& axes) {
    Shape shape;
    for (const Axis& axis : axes) {
        shape.push_back(axis.in);
    }
    Array result(shape);
    for_each_index(shape, [&](const Index& index) {
        Index from = index;
        for (const Axis& axis : axes) {
            from[axis.number] += axis.resize.source_start[axis.number];
        }
        result[index] = source[from];
    });
    return result;
}

Array resized(Array array, clrs_type type, const std::vector<Axis>& axes) {
    std::vector<Axis> picking;
    std::vector<Axis> blending;
    for (const Axis& axis : axes) {
        if (axis.filter() != CLRS_FILTER_NONE) {
            (axis.blends() ? blending : picking).push_back(axis);
        }
    }
    array = float_passes(std::move(array), picking);
    return type == CLRS_U8
               ? byte_passes(std::move(array), blending, axes[0].resize.integer_arithmetic)
               : float_passes(std::move(array), blending);
}

double per_channel(const clrs_resize& resize, const float* values, const Index& index,
                   double otherwise) {
    return values != nullptr ? values[index[resize.channel_axis]] : otherwise;
}

double placed_value(const clrs_resize& resize, const Array& array, const std::vector<Axis>& axes,
                    const Index& index) {
    Index from = index;
    if (resize.channel_order != nullptr) {
        from[resize.channel_axis] = resize.channel_order[index[resize.channel_axis]];
    }
    for (const Axis& axis : axes) {
        const int64_t i = from[axis.number] -= resize.target_start[axis.number];
        if (i < 0 || i >= array.shape[axis.number] || takes_fill(axis, i)) {
            return per_channel(resize, resize.channel_fill, index, resize.fill);
        }
    }
    return array[from];
}

}  // namespace

std::vector<Axis> axes_of(const clrs_resize& resize, const Shape& source,
                          const Shape& destination) {
    std::vector<Axis> axes;
    bool any_grows = false;
    for (int k = 0; k < int(source.size()); ++k) {
        const Axis axis{
            resize, k, window_length(resize.source_start[k], resize.source_length[k], source[k]),
            window_length(resize.target_start[k], resize.target_length[k], destination[k])};
        any_grows = any_grows || (axis.blends() && axis.scale<double>() > 1);
        axes.push_back(axis);
    }
    for (Axis& axis : axes) {
        axis.any_axis_grows = any_grows;
    }
    return axes;
}

Array resize(const clrs_resize& resize, const Array& source, clrs_type source_type,
             const Shape& destination) {
    const std::vector<Axis> axes = axes_of(resize, source.shape, destination);
    const Array array = resized(cropped(source, axes), source_type, axes);
    Array result(destination);
    for_each_index(destination, [&](const Index& index) {
        const double mean = per_channel(resize, resize.mean, index, 0);
        const double deviation = per_channel(resize, resize.deviation, index, 1);
        result[index] = (placed_value(resize, array, axes, index) - mean) / deviation;
    });
    return result;
}

}  // namespace reference
