#include "support/operand.hpp"

#include <algorithm>
#include <random>

namespace support {
namespace {

int64_t slices(const clrs_tensor& tensor, int axis) {
    const int64_t lanes = axis == tensor.packed_axis ? tensor.lanes : 1;
    return (tensor.shape[axis] + lanes - 1) / lanes;
}

// Lays the axes out again, in the order that the layout gave them.
void restride(clrs_tensor& tensor, unsigned view) {
    std::vector<int> order(tensor.rank);
    std::iota(order.rbegin(), order.rend(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return tensor.strides[a] < tensor.strides[b]; });
    int row_axis = tensor.rank - 1;
    if ((view & transposed) != 0 && tensor.rank > 1) {
        std::iter_swap(std::find(order.begin(), order.end(), row_axis),
                       std::find(order.begin(), order.end(), row_axis - 1));
        --row_axis;
    }
    const int64_t bytes = element_type(tensor.type).bytes;
    int64_t stride = bytes * tensor.lanes * ((view & spaced) != 0 ? 2 : 1);
    for (const int axis : order) {
        tensor.strides[axis] = stride;
        stride *= slices(tensor, axis);
        stride += axis == row_axis && (view & padded) != 0 ? 3 * bytes : 0;
    }
}

void view_buffer(clrs_tensor& tensor, unsigned view) {
    if ((view & (padded | transposed | spaced)) != 0) {
        restride(tensor, view);
    }
    if ((view & flipped) != 0) {
        tensor.strides[tensor.rank - 1] *= -1;
        if (tensor.rank > 2) {
            tensor.strides[1] *= -1;
        }
    }
    if ((view & broadcast) != 0) {
        tensor.strides[0] = 0;
    }
}

void to_one_channel(clrs_tensor& tensor) {
    const int last = tensor.rank - 1;
    tensor.packed_axis = -1;
    tensor.lanes = 1;
    tensor.image_format.image_channel_order = element_type(tensor.type).bytes == 8 ? CL_RG : CL_R;
    int64_t rows = 1;
    for (int axis = last; axis >= 0; --axis) {
        tensor.step_x[axis] = axis == last ? 1 : 0;
        tensor.step_y[axis] = axis == last ? 0 : rows;
        rows *= axis == last ? 1 : tensor.shape[axis];
    }
}

void view_image(clrs_tensor& tensor, unsigned view) {
    if ((view & one_channel) != 0) {
        to_one_channel(tensor);
    }
    if ((view & normalised) != 0) {
        tensor.image_format.image_channel_data_type =
            tensor.type == CLRS_U8 ? CL_UNORM_INT8 : CL_UNORM_INT16;
    }
}

}  // namespace

Operand::Operand(const Form& form, const Shape& shape, std::vector<double> in_array_order)
    : tensor(form.type, shape, form.layout),
      shift((form.view & shifted) != 0 ? 3 : 0),
      values(std::move(in_array_order)) {
    is_image() ? view_image(tensor, form.view) : view_buffer(tensor, form.view);
}

std::ostream& operator<<(std::ostream& out, const Operand& operand) {
    const clrs_tensor& tensor = operand.tensor;
    const auto list = [&](const int64_t* values) {
        return text({values, values + tensor.rank}, ",");
    };
    out << element_type(tensor.type).name << ' ' << text(operand.shape());
    if (operand.is_image()) {
        out << " image, steps x " << list(tensor.step_x) << " y " << list(tensor.step_y);
    } else {
        out << " strides " << list(tensor.strides);
    }
    return out << " lanes " << tensor.lanes << " shift " << operand.shift;
}

std::vector<double> random_values(size_t count, double low, double high, uint64_t seed) {
    std::mt19937_64 engine(seed);
    std::vector<double> result(count);
    for (double& value : result) {
        value = low + (high - low) * std::ldexp(double(engine() >> 11), -53);
    }
    return result;
}

std::string text(const Shape& shape, const char* separator) {
    std::string result;
    for (const int64_t length : shape) {
        result += (result.empty() ? "" : separator) + std::to_string(length);
    }
    return result;
}

}  // namespace support
