#include "reference/resize.hpp"

#include "reference/passes.hpp"

namespace reference {
namespace {

int64_t window_length(int64_t start, int64_t length, int64_t whole) {
    return length != 0 ? length : whole - start;
}

double per_channel(const clrs_resize& resize, const float* values, const Index& index,
                   double otherwise) {
    return values != nullptr ? values[index[resize.channel_axis]] : otherwise;
}

double placed_value(const clrs_resize& resize, const LazyArray& array,
                    const std::vector<Axis>& axes, const Index& index) {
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
    return array.at(from);
}

// Places the resized array in the destination, and normalises it.
LazyArray finished(const clrs_resize& resize, LazyArray array, const std::vector<Axis>& axes,
                   const Shape& destination) {
    return {destination, [resize, array = std::move(array), axes](const Index& index) {
                const double mean = per_channel(resize, resize.mean, index, 0);
                const double deviation = per_channel(resize, resize.deviation, index, 1);
                return (placed_value(resize, array, axes, index) - mean) / deviation;
            }};
}

}  // namespace

clrs_framework family(clrs_framework like) {
    if (like == CLRS_LIKE_OPENCV5) {
        return CLRS_LIKE_OPENCV;
    }
    return like == CLRS_LIKE_PILLOW13 ? CLRS_LIKE_PILLOW : like;
}

std::vector<Axis> axes_of(const clrs_resize& given, const Shape& source, clrs_type source_type,
                          const Shape& destination) {
    clrs_resize resize = given;
    resize.arithmetic = family(given.arithmetic);
    resize.integer_arithmetic = family(given.integer_arithmetic);
    std::vector<Axis> axes;
    bool any_grows = false;
    for (int k = 0; k < int(source.size()); ++k) {
        const Axis axis{
            resize, source_type, k,
            window_length(resize.source_start[k], resize.source_length[k], source[k]),
            window_length(resize.target_start[k], resize.target_length[k], destination[k])};
        any_grows = any_grows || (axis.blends() && axis.scale<double>() > 1);
        axes.push_back(axis);
    }
    for (Axis& axis : axes) {
        axis.any_axis_grows = any_grows;
        axis.opencv5 = given.arithmetic == CLRS_LIKE_OPENCV5;
        axis.pillow13 = given.integer_arithmetic == CLRS_LIKE_PILLOW13;
    }
    return axes;
}

Array resize(const clrs_resize& resize, const Array& source, clrs_type source_type,
             const Shape& destination) {
    const std::vector<Axis> axes = axes_of(resize, source.shape, source_type, destination);
    LazyArray array = as_lazy(source);
    for (const Pass& pass : passes(axes)) {
        array = as_lazy(Array(after(pass, std::move(array))));
    }
    return Array(finished(resize, std::move(array), axes, destination));
}

LazyArray resize(const clrs_resize& resize, LazyArray source, clrs_type source_type,
                 const Shape& destination) {
    const std::vector<Axis> axes = axes_of(resize, source.shape, source_type, destination);
    for (const Pass& pass : passes(axes)) {
        source = after(pass, std::move(source));
    }
    return finished(resize, std::move(source), axes, destination);
}

}  // namespace reference
