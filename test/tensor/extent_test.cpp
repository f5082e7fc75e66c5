#include "support/operand.hpp"
#include "support/refusal.hpp"

using namespace support;
using clresample::Tensor;

namespace {

void expect_no_tensor(const Refusal& refusal, clrs_type type, clrs_layout layout,
                      const Shape& shape) {
    CAPTURE(type, layout, shape);
    clrs_tensor tensor{};
    expect_refusal(refusal, [&](clrs_error* error) {
        return clrs_tensor_init(&tensor, sizeof tensor, type, layout, int32_t(shape.size()),
                                shape.data(), error);
    });
    CHECK(tensor.struct_size == 0);
}

template <class Change>
void expect_no_extent(clrs_layout layout, const Change& change, const Refusal& refusal) {
    Tensor tensor(CLRS_F32, {2, 5, 7, 9}, layout);
    change(tensor);
    clrs_extent extent{};
    expect_refusal(refusal,
                   [&](clrs_error* error) { return clrs_tensor_extent(&tensor, &extent, error); });
    CHECK(extent.bytes == 0);
}

}  // namespace

TEST_CASE("each type has its size") {
    for (clrs_type type = CLRS_F32; type <= CLRS_F64; ++type) {
        CHECK(clrs_type_size(type) == size_t(element_type(type).bytes));
    }
    CHECK(clrs_type_size(-1) == 0);
    CHECK(clrs_type_size(CLRS_F64 + 1) == 0);
}

TEST_CASE("an extent is the least memory that holds the tensor") {
    const auto extent = [](clrs_layout layout, unsigned view) {
        const clrs_extent result = Operand({CLRS_F32, layout, view}, {2, 5, 7, 9}).tensor.extent();
        CHECK(result.width + result.height == 0);
        return std::vector<uint64_t>{result.bytes / 4, result.offset / 4};
    };
    using Elements = std::vector<uint64_t>;
    CHECK(extent(CLRS_LAYOUT_NCHW, 0) == Elements{630, 0});
    CHECK(extent(CLRS_LAYOUT_NCHW, padded) == Elements{70 * 12 - 3, 0});
    CHECK(extent(CLRS_LAYOUT_NCHW, broadcast) == Elements{315, 0});
    CHECK(extent(CLRS_LAYOUT_NCHW, flipped) == Elements{630, 4 * 63 + 8});
    CHECK(extent(CLRS_LAYOUT_NC4HW4, 0) == Elements{2 * 8 * 63, 0});
}

TEST_CASE("extents are counted in 64 bits") {
    CHECK(Tensor(CLRS_F32, {1 << 20, 1 << 20}).extent().bytes == uint64_t{1} << 42);
}

TEST_CASE("an empty tensor takes no memory") {
    for (clrs_layout layout = CLRS_LAYOUT_NCHW; layout <= CLRS_LAYOUT_TVM_TEXTURE; ++layout) {
        CHECK(Tensor(CLRS_F32, {2, 0, 7, 9}, layout).extent().bytes == 0);
    }
}

TEST_CASE("sizes that overflow are refused") {
    const Refusal over{CLRS_OVER_LIMIT, {}};
    for (clrs_layout layout = CLRS_LAYOUT_NCHW; layout <= CLRS_LAYOUT_TVM_TEXTURE; ++layout) {
        expect_no_tensor(over, CLRS_F32, layout, {1 << 16, 1 << 16, 1 << 16, 1 << 16});
        expect_no_tensor(over, CLRS_F32, layout, {1, INT64_MAX, 1, 1});
    }
    for (const int64_t stride : {INT64_MAX - 3, INT64_MIN, int64_t{1} << 61}) {
        expect_no_extent(
            CLRS_LAYOUT_NCHW, [&](Tensor& t) { t.strides[3] = stride; }, over);
        expect_no_extent(CLRS_LAYOUT_MNN_IMAGE, [&](Tensor& t) { t.step_x[3] = stride; },
                         {stride < 0 ? CLRS_UNSUPPORTED : CLRS_IMAGE_TOO_LARGE, {}});
    }
}

TEST_CASE("a tensor that cannot be made is refused by name") {
    expect_no_tensor(invalid("type", "77"), 77, CLRS_LAYOUT_NCHW, {2, 3});
    expect_no_tensor(invalid("layout", "77"), CLRS_F32, 77, {2, 3});
    expect_no_tensor(invalid("rank", "6"), CLRS_F32, CLRS_LAYOUT_NCHW, {1, 1, 1, 1, 1, 1});
    expect_no_tensor(invalid("shape", "-3"), CLRS_F32, CLRS_LAYOUT_NCHW, {2, -3});
    expect_no_tensor(invalid("rank", "1"), CLRS_F32, CLRS_LAYOUT_MNN_IMAGE, {2});
    expect_no_tensor(invalid("rank", "5"), CLRS_F32, CLRS_LAYOUT_MNN_GRID_IMAGE, {1, 2, 3, 4, 3});
}

TEST_CASE("a description that contradicts itself is refused by name") {
    const auto packed = [](const auto& change, const Refusal& refusal) {
        expect_no_extent(CLRS_LAYOUT_NC4HW4, change, refusal);
    };
    packed([](Tensor& t) { t.rank = 0; }, invalid("rank", "0"));
    packed([](Tensor& t) { t.storage = 77; }, invalid("storage", "77"));
    packed([](Tensor& t) { t.packed_axis = 4; }, invalid("packed_axis", "4"));
    packed([](Tensor& t) { t.packed_axis = -1; }, invalid("lanes", "4"));
    packed([](Tensor& t) { t.lanes = 0; }, invalid("lanes", "0"));
    packed([](Tensor& t) { t.strides[1] = 1010; }, invalid("strides", "1010"));

    const auto image = [](const auto& change, const Refusal& refusal) {
        expect_no_extent(CLRS_LAYOUT_MNN_IMAGE, change, refusal);
    };
    image([](Tensor& t) { t.image_format.image_channel_order = CL_RG; }, invalid("lanes"));
    image([](Tensor& t) { t.image_format.image_channel_data_type = CL_HALF_FLOAT; },
          invalid("image_format"));
}
