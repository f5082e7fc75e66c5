// What the tables of cases are written with.
#pragma once

#include "support/expect.hpp"

#include <algorithm>

// GENERATE for the C API's constants, whose enums have no name to make a generator of.
#define EACH(...) GENERATE(as<int32_t>{}, __VA_ARGS__)

// The CPU kernels keep more in private memory than a GPU can give. Catch2 2 has no SKIP.
#define SKIP_ON_GPU()                         \
    if (support::device_is_gpu()) {           \
        WARN("skipped: the device is a GPU"); \
        return;                               \
    }

namespace cases {

using clresample::Resize;
using clresample::Sample;
using namespace support;
using Flags = std::vector<uint32_t>;

constexpr clrs_layout nchw = CLRS_LAYOUT_NCHW;
constexpr clrs_layout nhwc = CLRS_LAYOUT_NHWC;
constexpr clrs_layout nc4hw4 = CLRS_LAYOUT_NC4HW4;
constexpr clrs_layout mnn_image = CLRS_LAYOUT_MNN_IMAGE;

constexpr Form f32{CLRS_F32, nchw};
constexpr Form f16{CLRS_F16, nchw};
constexpr Form f32_nhwc{CLRS_F32, nhwc};
constexpr Form f16_nhwc{CLRS_F16, nhwc};
constexpr Form u8_nhwc{CLRS_U8, nhwc};
constexpr Form f16_image{CLRS_F16, mnn_image};

constexpr Form viewed(Form form, unsigned view) {
    return {form.type, form.layout, view};
}

struct Shapes {
    Shape from;
    Shape to;
};

struct Forms {
    Form from;
    Form to;
};

inline Outcome expect_resize(const clrs_resize& resize, const Forms& forms, const Shapes& shapes) {
    return support::expect_resize(resize, {forms.from, shapes.from}, {forms.to, shapes.to});
}

inline void expect_resizes(const clrs_resize& resize, const Forms& forms,
                           const std::vector<Shapes>& table) {
    for (const Shapes& shapes : table) {
        expect_resize(resize, forms, shapes);
    }
}

// The axes after N and C.
inline uint32_t spatial_axes(const Shape& shape) {
    return (1U << shape.size()) - 4;
}

template <class Value, class Given>
void on_every_axis(Value (&field)[CLRS_MAX_RANK], Given value) {
    std::fill_n(field, CLRS_MAX_RANK, Value(value));
}

// The grid or flow field, or the matrices, that lead to `destination`.
inline Shape coordinates_shape(clrs_warp warp, const Shape& destination, int64_t batch) {
    const auto rank = int64_t(destination.size()) - 2;
    if (warp == CLRS_WARP_AFFINE || warp == CLRS_WARP_AFFINE_PIXELS) {
        return {batch, rank, rank + 1};
    }
    if (warp == CLRS_WARP_PERSPECTIVE) {
        return {batch, 3, 3};
    }
    Shape shape(destination.begin() + 1, destination.end());
    shape[0] = batch;
    shape.push_back(rank);
    return shape;
}

inline Outcome expect_sample(const clrs_sample& sample, const Forms& forms, const Shapes& shapes,
                             const Form& coordinates = f32) {
    return support::expect_sample(
        sample, {forms.from, shapes.from},
        {coordinates, coordinates_shape(sample.warp, shapes.to, shapes.to[0])},
        {forms.to, shapes.to});
}

inline std::vector<double> ramp(size_t count) {
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

}  // namespace cases
