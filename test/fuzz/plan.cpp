// All of planning, short of compiling, for an imagined device. An input is a list of edits to a
// good request, so that most inputs get past the first checks.
#include "api/boundary.hpp"
#include "ops/resize_request.hpp"
#include "ops/sample_request.hpp"
#include "sampling/limits.hpp"
#include "tensor/tensor.hpp"

#include <clresample/clresample.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>

namespace {

using clresample::Tensor;

class Input {
public:
    Input(const uint8_t* data, size_t size) : next_(data), left_(size) {}

    [[nodiscard]] bool empty() const { return left_ == 0; }

    // Zeros once the input has run out.
    template <class Value>
    Value take() {
        Value value{};
        const size_t count = std::min(left_, sizeof value);
        std::copy_n(next_, count, reinterpret_cast<uint8_t*>(&value));
        next_ += count;
        left_ -= count;
        return value;
    }
    int below(int count) { return take<uint8_t>() % count; }

    // Mostly a small number, else any bits.
    template <class Value>
    void edit(Value& value) {
        value = below(4) == 0 ? take<Value>() : Value(take<int8_t>());
    }
    template <class Value>
    void edit(Value (&values)[CLRS_MAX_RANK]) {
        edit(values[below(CLRS_MAX_RANK)]);
    }
    template <class... Fields>
    void edit_one_of(Fields&... fields) {
        int choice = below(sizeof...(fields));
        ((choice-- == 0 ? edit(fields) : void()), ...);
    }

private:
    const uint8_t* next_;
    size_t left_;
};

void edit(Input& input, clrs_tensor& t) {
    input.edit_one_of(t.type, t.storage, t.rank, t.packed_axis, t.lanes, t.shape, t.strides,
                      t.step_x, t.step_y, t.image_format.image_channel_order,
                      t.image_format.image_channel_data_type);
}

void edit(Input& input, clrs_resize& r) {
    input.edit_one_of(r.filter, r.map, r.rounding, r.has_scale, r.scale, r.step, r.offset,
                      r.roi_start, r.roi_end, r.cubic_coefficient, r.lanczos_lobes, r.antialias,
                      r.edge, r.arithmetic, r.integer_arithmetic, r.channel_axis, r.source_start,
                      r.source_length, r.target_start, r.target_length, r.fill);
}

void edit(Input& input, clrs_sample& s) {
    input.edit_one_of(s.warp, s.filter, s.padding, s.align_corners, s.cubic_coefficient, s.fill,
                      s.arithmetic, s.antialias, s.batch_index_bytes, s.spatial_scale,
                      s.sampling_ratio, s.aligned, s.pool);
}

// Makes the tensor again from its shape, so that its strides fit whatever that has become.
void lay_out(Input& input, clrs_tensor& tensor) {
    const clrs_tensor before = tensor;
    const clrs_layout layout = input.below(CLRS_LAYOUT_MNN_GRID_IMAGE + 1);
    clrs_tensor_init(&tensor, sizeof tensor, before.type, layout, before.rank, before.shape,
                     nullptr);
}

struct Request {
    clresample::Resize resize{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    clresample::Sample sample{CLRS_LIKE_EXACT, CLRS_MODE_LINEAR};
    std::array<Tensor, 4> tensors{Tensor(CLRS_F32, {2, 3, 5, 7}), Tensor(CLRS_F32, {2, 3, 9, 4}),
                                  Tensor(CLRS_F32, {2, 9, 4, 2}), Tensor(CLRS_F32, {2, 2, 3})};
    std::array<int32_t, 3> order{2, 1, 0};
    std::array<float, 3> values{1, 2, 3};

    void use_channel_values(Input& input) {
        const int used = input.below(16);
        input.edit_one_of(order[input.below(3)], values[input.below(3)]);
        resize.channel_count = input.below(4);
        resize.channel_order = (used & 1) != 0 ? order.data() : nullptr;
        resize.channel_fill = (used & 2) != 0 ? values.data() : nullptr;
        resize.mean = (used & 4) != 0 ? values.data() : nullptr;
        resize.deviation = (used & 8) != 0 ? values.data() : nullptr;
    }

    void change(Input& input) {
        switch (input.below(5)) {
            case 0:
                return edit(input, resize);
            case 1:
                return edit(input, sample);
            case 2:
                return edit(input, tensors.at(input.below(4)));
            case 3:
                return lay_out(input, tensors.at(input.below(4)));
            default:
                return use_channel_values(input);
        }
    }
};

clrs::Capabilities imagine_device(Input& input) {
    clrs::Capabilities device;
    device.vendor = input.below(2) == 0 ? "NVIDIA" : "";
    device.is_cpu = input.below(2) == 0;
    device.has_int64 = input.below(8) != 7;
    device.compute_units = 1 + input.below(200);
    device.max_group_size = size_t{1024} >> input.below(11);
    device.local_memory_bytes = uint64_t{65536} >> input.below(7);
    device.max_allocation_bytes = uint64_t{1} << (36 - input.below(10));
    device.max_image_width = device.max_image_height = 8192;
    for (const cl_channel_order order : {CL_R, CL_RG, CL_RGBA}) {
        for (cl_channel_type type = CL_SNORM_INT8; type <= CL_FLOAT; ++type) {
            device.readable_formats.push_back({order, type});
        }
    }
    device.writable_formats = device.readable_formats;
    return device;
}

// Such lengths are allowed, and one of them takes as long as thousands of other inputs.
bool has_long_tables(const clrs_resize& resize, const clrs_tensor& destination) {
    const auto is_long = [](int64_t length) {
        return length > 10000 && length <= clrs::longest_resized_axis;
    };
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        // A target that overhangs the start is that much longer.
        const int64_t overhang = -std::max(resize.target_start[axis], -INT64_MAX);
        if (is_long(destination.shape[axis]) || is_long(resize.target_length[axis]) ||
            is_long(overhang)) {
            return true;
        }
    }
    return false;
}

template <class MakeRequest>
void require_verdict(const clrs::Target& target, const MakeRequest& make_request) {
    clrs_error error;
    const clrs_status status = clrs::guarded(&error, [&] { make_request()(target); });
    const bool refused = status >= CLRS_INVALID && status <= CLRS_IMAGE_TOO_LARGE;
    if (status != CLRS_OK && (!refused || error.message[0] == '\0')) {
        std::cerr << clrs_status_name(status) << ": " << error.message << '\n';
        std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    Input input(data, size);
    const clrs::Capabilities device = imagine_device(input);
    Request request;
    while (!input.empty()) {
        request.change(input);
    }
    enum { source, destination, grid, matrices };
    if (has_long_tables(request.resize, request.tensors[destination])) {
        return 0;
    }
    const auto tensor = [&](int role) { return clrs::checked_tensor(request.tensors[role], "it"); };
    const clrs::Target target(device);
    require_verdict(target, [&] {
        return clrs::resize_request(request.resize, tensor(source), tensor(destination));
    });
    for (const int coordinates : {grid, matrices}) {
        require_verdict(target, [&] {
            return clrs::sample_request(request.sample, tensor(source), tensor(coordinates),
                                        tensor(destination));
        });
    }
    require_verdict(target, [&] {
        return clrs::affine_grid_request(request.sample, tensor(matrices), tensor(grid));
    });
    return 0;
}
