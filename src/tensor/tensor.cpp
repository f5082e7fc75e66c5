#include "tensor/tensor.hpp"

#include "common/failure.hpp"
#include "tensor/frame.hpp"
#include "tensor/image_format.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace clrs {
namespace {

constexpr int64_t max_lanes = 64;
constexpr double max_image_side = 1 << 30;

void check_packing(const clrs_tensor& tensor, const char* name) {
    require(tensor.packed_axis >= -1 && tensor.packed_axis < tensor.rank, name, ".packed_axis is ",
            tensor.packed_axis, ", but the rank is ", tensor.rank);
    const int64_t lanes = tensor.lanes;
    require(lanes >= 1 && lanes <= max_lanes && (lanes & (lanes - 1)) == 0, name, ".lanes is ",
            lanes, "; it must be a power of two up to ", max_lanes);
    require(tensor.packed_axis >= 0 || lanes == 1, name, ".lanes is ", lanes,
            ", but no axis is packed");
}

// Sizes are summed in double, which cannot overflow and is exact far past the limits.
double reach(const clrs_tensor& tensor, const int64_t* steps) {
    double total = 0;
    for (int axis = 0; axis < tensor.rank; ++axis) {
        total += std::abs(static_cast<double>(steps[axis])) *
                 static_cast<double>(std::max<int64_t>(slice_count(tensor, axis) - 1, 0));
    }
    return total;
}

void check_bytes(double bytes, const clrs_tensor& tensor, const char* name) {
    if (bytes > static_cast<double>(max_tensor_bytes)) {
        fail(CLRS_OVER_LIMIT, name, " (", shape_text(tensor), ") takes ", bytes,
             " bytes; the limit is 2^48");
    }
}

void check_buffer(const clrs_tensor& tensor, const char* name) {
    for (int axis = 0; axis < tensor.rank; ++axis) {
        require(tensor.strides[axis] % element_size(tensor) == 0, name, ".strides[", axis, "] is ",
                tensor.strides[axis], ", not a multiple of the element size ",
                element_size(tensor));
    }
    check_bytes(reach(tensor, tensor.strides), tensor, name);
}

void check_image(const clrs_tensor& tensor, const char* name) {
    const cl_image_format format = tensor.image_format;
    require(lanes_in_texel(format, tensor.type) == tensor.lanes, name, ".image_format (order 0x",
            std::hex, format.image_channel_order, ", type 0x", format.image_channel_data_type,
            std::dec, ") does not hold ", tensor.lanes, " lanes of ",
            element_type(tensor.type).name);
    for (int axis = 0; axis < tensor.rank; ++axis) {
        if (tensor.step_x[axis] < 0 || tensor.step_y[axis] < 0) {
            fail(CLRS_UNSUPPORTED, name, ".step_x[", axis, "] and step_y are ", tensor.step_x[axis],
                 " and ", tensor.step_y[axis], "; an image's steps cannot be negative");
        }
    }
    const double width = reach(tensor, tensor.step_x) + 1;
    const double height = reach(tensor, tensor.step_y) + 1;
    if (std::max(width, height) > max_image_side || width * height > 0x1p44) {
        fail(CLRS_IMAGE_TOO_LARGE, name, " needs an image of ", width, "x", height, " texels");
    }
}

}  // namespace

void check_shape(const clrs_tensor& tensor, const char* name) {
    require(is_element_type(tensor.type), name, ".type is ", tensor.type, ", which is no type");
    require(tensor.rank >= 1 && tensor.rank <= CLRS_MAX_RANK, name, ".rank is ", tensor.rank,
            "; it must be 1 to ", CLRS_MAX_RANK);
    auto bytes = static_cast<double>(element_size(tensor));
    for (int axis = 0; axis < tensor.rank; ++axis) {
        const int64_t length = tensor.shape[axis];
        require(length >= 0, name, ".shape[", axis, "] is ", length);
        if (length > max_axis_length) {
            fail(CLRS_OVER_LIMIT, name, ".shape[", axis, "] is ", length, "; the limit is ",
                 max_axis_length);
        }
        bytes *= static_cast<double>(std::max<int64_t>(length, 1));
    }
    check_bytes(bytes, tensor, name);
}

clrs_tensor checked_tensor(clrs_tensor tensor, const char* name) {
    check_shape(tensor, name);
    require(tensor.storage == CLRS_BUFFER || is_image(tensor), name, ".storage is ", tensor.storage,
            ", neither buffer nor image2d");
    if (is_frame(tensor)) {
        tensor = checked_frame(tensor, name);
    } else {
        tensor.planes[0].offset = 0;
    }
    if (is_yuv(tensor)) {
        return tensor;
    }
    check_packing(tensor, name);
    is_image(tensor) ? check_image(tensor, name) : check_buffer(tensor, name);

    if (tensor.lanes == 1) {
        tensor.packed_axis = -1;
    }
    std::fill(tensor.shape + tensor.rank, std::end(tensor.shape), 1);
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        const bool moves = slice_count(tensor, axis) > 1;
        if (!moves || is_image(tensor)) {
            tensor.strides[axis] = 0;
        }
        if (!moves || !is_image(tensor)) {
            tensor.step_x[axis] = tensor.step_y[axis] = 0;
        }
    }
    return tensor;
}

bool is_empty(const clrs_tensor& tensor) {
    return std::count(tensor.shape, tensor.shape + tensor.rank, 0) > 0;
}

uint64_t stored_bytes(const clrs_tensor& tensor) {
    int64_t bytes = element_size(tensor);
    for (int axis = 0; axis < tensor.rank; ++axis) {
        bytes *= stored_length(tensor, axis);
    }
    return bytes;
}

clrs_extent extent_of(const clrs_tensor& tensor) {
    clrs_extent extent{};
    if (is_empty(tensor)) {
        return extent;
    }
    const uint64_t cell_bytes = tensor.lanes * element_size(tensor);
    if (is_image(tensor)) {
        extent.width = static_cast<uint64_t>(reach(tensor, tensor.step_x)) + 1;
        extent.height = static_cast<uint64_t>(reach(tensor, tensor.step_y)) + 1;
        extent.bytes = extent.width * extent.height * cell_bytes;
        return extent;
    }
    extent.bytes = static_cast<uint64_t>(reach(tensor, tensor.strides)) + cell_bytes;
    for (int axis = 0; axis < tensor.rank; ++axis) {
        extent.offset +=
            std::max<int64_t>(-tensor.strides[axis], 0) * (slice_count(tensor, axis) - 1);
    }
    return extent;
}

std::array<int64_t, CLRS_MAX_RANK> linear_strides(const clrs_tensor& tensor) {
    const auto width = static_cast<int64_t>(extent_of(tensor).width);
    std::array<int64_t, CLRS_MAX_RANK> strides{};
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        const int64_t texels = tensor.step_y[axis] * width + tensor.step_x[axis];
        strides[axis] =
            is_image(tensor) ? texels * tensor.lanes * element_size(tensor) : tensor.strides[axis];
    }
    return strides;
}

std::vector<int> axes_by_stride(const clrs_tensor& tensor) {
    const auto strides = linear_strides(tensor);
    const auto key = [&](int axis) {
        return std::make_tuple(strides[axis] == 0, std::abs(strides[axis]), -axis);
    };
    std::vector<int> axes(CLRS_MAX_RANK);
    std::iota(axes.begin(), axes.end(), 0);
    std::sort(axes.begin(), axes.end(), [&](int a, int b) { return key(a) < key(b); });
    return axes;
}

std::string shape_text(const clrs_tensor& tensor) {
    std::string text;
    for (int axis = 0; axis < tensor.rank; ++axis) {
        text += (axis == 0 ? "" : "x") + std::to_string(tensor.shape[axis]);
    }
    return text;
}

}  // namespace clrs
