// Each layout against the address formula of the runtime that it is named for.
#include "support/block.hpp"
#include "support/refusal.hpp"

#include <array>

using namespace support;
using clresample::Tensor;
using reference::Index;

namespace {

// An element of an N, C, D, H, W tensor. One of rank 4 has D = 1.
struct At {
    At(const Shape& shape, const Index& index)
        : N(shape[0]),
          C(shape[1]),
          D(shape.size() == 5 ? shape[2] : 1),
          H(shape[shape.size() - 2]),
          W(shape.back()),
          n(index[0]),
          c(index[1]),
          d(index.size() == 5 ? index[2] : 0),
          h(index[index.size() - 2]),
          w(index.back()) {}

    int64_t N, C, D, H, W;
    int64_t n, c, d, h, w;
    int64_t S = (C + 3) / 4;
    int64_t s = c / 4;
    int64_t lane = c % 4;
    int64_t pixel = (d * H + h) * W + w;
    int64_t pixels = D * H * W;
};

const std::vector<Shape> planes{{2, 9, 3, 5}, {1, 4, 1, 1}, {3, 1, 7, 1}};
const std::vector<Shape> volumes{{2, 9, 3, 5, 7}, {3, 2, 2, 1, 4}};

Operand bare(clrs_layout layout, const Shape& shape) {
    return {{CLRS_F16, layout}, shape};
}

// `formula` gives each element's place in a buffer, counted in elements.
template <class Formula>
void check_buffer(clrs_layout layout, const Formula& formula) {
    for (const Shape& shape : {planes[0], planes[1], planes[2], volumes[0], volumes[1]}) {
        CAPTURE(layout, shape);
        const Block block(bare(layout, shape), 0);
        REQUIRE_FALSE(block.is_image());
        Index actual;
        Index expected;
        reference::for_each_index(shape, [&](const Index& index) {
            actual.push_back(int64_t(block.address(index) - block.origin().offset) / 2);
            expected.push_back(formula(At(shape, index)));
        });
        CHECK(actual == expected);
    }
}

// x, y and lane.
using Texel = std::array<int64_t, 3>;

template <class Formula>
void check_image(clrs_layout layout, const std::vector<Shape>& shapes, const Formula& formula) {
    for (const Shape& shape : shapes) {
        CAPTURE(layout, shape);
        const Block block(bare(layout, shape), 0, false);
        REQUIRE(block.is_image());
        const auto width = int64_t(block.width());
        std::vector<Texel> actual;
        std::vector<Texel> expected;
        reference::for_each_index(shape, [&](const Index& index) {
            const auto element = int64_t(block.address(index) / 2);
            actual.push_back({element / 4 % width, element / 4 / width, element % 4});
            expected.push_back(formula(At(shape, index)));
        });
        CHECK(actual == expected);
        const clrs_extent extent = Tensor(block.tensor()).extent();
        CHECK(extent.width == block.width());
        CHECK(extent.height == block.height());
        CHECK(extent.bytes == block.bytes.size());
    }
}

}  // namespace

TEST_CASE("buffer layouts have their runtimes' addresses") {
    check_buffer(CLRS_LAYOUT_NCHW,
                 [](const At& a) { return (a.n * a.C + a.c) * a.pixels + a.pixel; });
    check_buffer(CLRS_LAYOUT_NHWC,
                 [](const At& a) { return (a.n * a.pixels + a.pixel) * a.C + a.c; });
    check_buffer(CLRS_LAYOUT_NC4HW4,
                 [](const At& a) { return ((a.n * a.S + a.s) * a.pixels + a.pixel) * 4 + a.lane; });
    check_buffer(CLRS_LAYOUT_MNN_BUFFER,
                 [](const At& a) { return ((a.s * a.N + a.n) * a.pixels + a.pixel) * 4 + a.lane; });
    check_buffer(CLRS_LAYOUT_LITERT_BUFFER, [](const At& a) {
        return ((((a.d * a.S + a.s) * a.H + a.h) * a.W + a.w) * a.N + a.n) * 4 + a.lane;
    });
    check_buffer(CLRS_LAYOUT_NCNN_PACK4, [](const At& a) {
        // Two pixels of four halves make 16 bytes.
        const int64_t cstep = a.pixels + a.pixels % 2;
        return ((a.n * a.S + a.s) * cstep + a.pixel) * 4 + a.lane;
    });
}

TEST_CASE("image layouts have their runtimes' addresses") {
    check_image(CLRS_LAYOUT_MNN_IMAGE, planes, [](const At& a) {
        return Texel{a.s * a.W + a.w, a.n * a.H + a.h, a.lane};
    });
    check_image(CLRS_LAYOUT_MNN_IMAGE, volumes, [](const At& a) {
        return Texel{(a.s * a.H + a.h) * a.W + a.w, a.n * a.D + a.d, a.lane};
    });
    for (const auto& shapes : {planes, volumes}) {
        check_image(CLRS_LAYOUT_TNN_IMAGE, shapes, [](const At& a) {
            return Texel{a.s * a.W + a.w, (a.n * a.D + a.d) * a.H + a.h, a.lane};
        });
        check_image(CLRS_LAYOUT_LITERT_TEXTURE, shapes, [](const At& a) {
            return Texel{(a.w * a.N + a.n) * a.D + a.d, a.h * a.S + a.s, a.lane};
        });
        check_image(CLRS_LAYOUT_TVM_TEXTURE, shapes, [](const At& a) {
            return Texel{a.w, ((a.n * a.S + a.s) * a.D + a.d) * a.H + a.h, a.lane};
        });
    }
}

TEST_CASE("MNN and TNN images lack the width at rank 3, and the height too at rank 2") {
    for (const clrs_layout layout : {CLRS_LAYOUT_MNN_IMAGE, CLRS_LAYOUT_TNN_IMAGE}) {
        // At calls the last axis w at any rank.
        check_image(layout, {{2, 9, 5}, {1, 8, 100}}, [](const At& a) {
            return Texel{a.s, a.n * a.W + a.w, a.lane};
        });
        check_image(layout, {{3, 9}}, [](const At& a) { return Texel{a.s, a.n, a.lane}; });
        const clrs_extent extent = Tensor(CLRS_F16, {1, 8, 100}, layout).extent();
        CHECK(extent.width == 2);
        CHECK(extent.height == 100);
    }
}

TEST_CASE("MNN's grid image packs the rows") {
    // The grid's row, column and component stand where At has c, h and w.
    check_image(CLRS_LAYOUT_MNN_GRID_IMAGE, {{2, 9, 5, 2}, {1, 1, 1, 2}}, [](const At& a) {
        return Texel{a.s * 2 + a.w, a.n * a.H + a.h, a.lane};
    });
}

TEST_CASE("an image's channels have the element's type") {
    using Row = std::pair<clrs_type, cl_channel_type>;
    for (const auto& [type, channel] :
         {Row{CLRS_F32, CL_FLOAT}, Row{CLRS_F16, CL_HALF_FLOAT}, Row{CLRS_BF16, CL_UNSIGNED_INT16},
          Row{CLRS_U8, CL_UNSIGNED_INT8}, Row{CLRS_I8, CL_SIGNED_INT8},
          Row{CLRS_U16, CL_UNSIGNED_INT16}, Row{CLRS_I16, CL_SIGNED_INT16},
          Row{CLRS_U32, CL_UNSIGNED_INT32}, Row{CLRS_I32, CL_SIGNED_INT32}}) {
        const Tensor tensor(type, {1, 4, 2, 2}, CLRS_LAYOUT_MNN_IMAGE);
        CHECK(tensor.image_format.image_channel_order == CL_RGBA);
        CHECK(tensor.image_format.image_channel_data_type == channel);
    }
}

TEST_CASE("ggml's axes are reversed and its strides kept") {
    const std::array<int64_t, 4> ne{5, 7, 3, 2};
    const std::array<size_t, 4> nb{28, 4, 160, 480};
    const Tensor tensor = Tensor::ggml(CLRS_F32, ne.data(), nb.data());
    CHECK(Operand(tensor).shape() == Shape{2, 3, 7, 5});
    CHECK(Shape(tensor.strides, tensor.strides + 4) == Shape{480, 160, 4, 28});
    CHECK(tensor.packed_axis == -1);
}
