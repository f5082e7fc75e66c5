#include "data/host_tensor.hpp"

#include "messages.hpp"

#include <utility>

namespace clresample::cli {
namespace {

constexpr int most_spatial_axes = CLRS_MAX_RANK - first_spatial_axis;

int other_axis_count(Layout layout) {
    return static_cast<int>(layout.batch) + static_cast<int>(layout.channels);
}

}  // namespace

std::vector<int> library_axes(Layout layout, int spatial_rank) {
    std::vector<int> axes;
    if (layout.batch) {
        axes.push_back(batch_axis);
    }
    if (layout.channels && !layout.channels_last) {
        axes.push_back(channel_axis);
    }
    for (int i = 0; i < spatial_rank; ++i) {
        axes.push_back(first_spatial_axis + i);
    }
    if (layout.channels_last) {
        axes.push_back(channel_axis);
    }
    return axes;
}

HostTensor::HostTensor(Array values, Layout layout) : array(std::move(values)), layout_(layout) {
    if (spatial_rank() < 1 || spatial_rank() > most_spatial_axes) {
        const int others = other_axis_count(layout);
        fail("the shape ", shape_text(array.shape), " has rank ", array.shape.size(),
             ", but this --layout needs ", others + 1, " to ", others + most_spatial_axes, " axes");
    }
}

HostTensor::HostTensor(clrs_type type, const Shape& shape, Layout layout)
    : HostTensor(zeros(type, array_shape(shape, layout)), layout) {}

int HostTensor::spatial_rank() const {
    return static_cast<int>(array.shape.size()) - other_axis_count(layout_);
}

Shape HostTensor::shape() const {
    Shape lengths(first_spatial_axis + spatial_rank(), 1);
    const std::vector<int> axes = library_axes(layout_, spatial_rank());
    for (std::size_t i = 0; i < axes.size(); ++i) {
        lengths[axes[i]] = array.shape[i];
    }
    return lengths;
}

Tensor HostTensor::description() const {
    return frame ? *frame : dense_tensor(array.type, shape(), layout_);
}

std::string HostTensor::axes_text() const {
    const std::string letters =
        "NC" + std::string("DHW").substr(most_spatial_axes - spatial_rank());
    std::string names;
    for (const int axis : library_axes(layout_, spatial_rank())) {
        names += text(names.empty() ? "" : ",", letters[axis]);
    }
    return shape_text(array.shape) + " as " + names;
}

Tensor dense_tensor(clrs_type type, const Shape& shape, Layout layout) {
    return {type, shape, layout.channels_last ? CLRS_LAYOUT_NHWC : CLRS_LAYOUT_NCHW};
}

Shape array_shape(const Shape& shape, Layout layout) {
    if (!layout.batch && shape[batch_axis] != 1) {
        fail("the output has no batch axis, but the result's batch is ", shape[batch_axis]);
    }
    if (!layout.channels && shape[channel_axis] != 1) {
        fail("the output has no channel axis, but the result has ", shape[channel_axis],
             " channels");
    }
    Shape lengths;
    for (const int axis :
         library_axes(layout, static_cast<int>(shape.size()) - first_spatial_axis)) {
        lengths.push_back(shape[axis]);
    }
    return lengths;
}

}  // namespace clresample::cli
