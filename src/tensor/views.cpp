#include "tensor/views.hpp"

#include "common/failure.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

namespace clrs {
namespace {

void check_unpacked(const clrs_tensor& tensor, int axis) {
    if (axis == tensor.packed_axis) {
        fail(CLRS_UNSUPPORTED, "axis ", axis, " is packed, and cannot be turned or mirrored");
    }
}

}  // namespace

void swap_axes(clrs_tensor& tensor, int a, int b) {
    check_unpacked(tensor, a);
    check_unpacked(tensor, b);
    for (int64_t* field : {tensor.shape, tensor.strides, tensor.step_x, tensor.step_y}) {
        std::swap(field[a], field[b]);
    }
}

void reverse_axis(clrs_tensor& tensor, int axis) {
    check_unpacked(tensor, axis);
    if (is_yuv(tensor)) {
        constexpr std::array opposites{stays, next_frame, up, left, down, right};
        tensor.step_x[axis] = opposites.at(tensor.step_x[axis]);
        return;
    }
    const int64_t step = tensor.strides[axis] + tensor.step_x[axis] + (tensor.step_y[axis] << 32);
    tensor.planes[0].offset += step * std::max<int64_t>(tensor.shape[axis] - 1, 0);
    for (int64_t* field : {tensor.strides, tensor.step_x, tensor.step_y}) {
        field[axis] = -field[axis];
    }
}

int closest_of(const clrs_tensor& tensor, int a, int b) {
    if (is_yuv(tensor)) {
        return tensor.step_x[b] == right || tensor.step_x[b] == left ? b : a;
    }
    const std::vector<int> axes = axes_by_stride(tensor);
    return *std::find_if(axes.begin(), axes.end(),
                         [&](int axis) { return axis == a || axis == b; });
}

}  // namespace clrs
