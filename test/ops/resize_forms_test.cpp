// Types, layouts, views and storage. Each row of a table costs a compile, so rows pair them up.
#include "ops/cases.hpp"

namespace resize_forms_test {

using namespace cases;

namespace {

const Resize& nearest() {
    static const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    return resize;
}

const std::vector<Shapes> growing{{{2, 5, 6, 9}, {2, 5, 12, 18}}, {{1, 7, 5, 13}, {1, 7, 11, 35}}};
const std::vector<Shapes> shrinking{{{2, 5, 29, 45}, {2, 5, 8, 11}}};
const std::vector<Shapes> volumes{{{2, 5, 2, 3, 4}, {2, 5, 4, 6, 8}},
                                  {{2, 6, 5, 3, 7}, {2, 6, 3, 8, 9}}};

const std::vector<clrs_layout> image_layouts{mnn_image, CLRS_LAYOUT_TNN_IMAGE,
                                             CLRS_LAYOUT_LITERT_TEXTURE, CLRS_LAYOUT_TVM_TEXTURE};
const std::vector<clrs_layout> packed_layouts{nc4hw4, CLRS_LAYOUT_NCNN_PACK4,
                                              CLRS_LAYOUT_MNN_BUFFER, CLRS_LAYOUT_LITERT_BUFFER};

void expect_every_pair(clrs_type type, const std::vector<clrs_layout>& layouts, clrs_mode mode) {
    for (const clrs_layout from : layouts) {
        for (const clrs_layout to : layouts) {
            CAPTURE(from, to);
            const Forms forms{{type, from, shifted}, {type, to, shifted}};
            expect_resizes(Resize(CLRS_LIKE_EXACT, mode), forms, growing);
            expect_resizes(Resize(CLRS_LIKE_EXACT, mode, 0, CLRS_AXES_3D), forms, volumes);
        }
    }
}

}  // namespace

TEST_CASE("every image layout resizes into every other", "[resize][image]") {
    expect_every_pair(CLRS_F16, image_layouts, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR));
}

TEST_CASE("every packed buffer layout resizes into every other", "[resize]") {
    expect_every_pair(CLRS_F16, packed_layouts, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR));
}

TEST_CASE("views of a buffer are read and written in place", "[resize]") {
    const Resize resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR));
    const std::vector<unsigned> views{0, shifted | padded, flipped, transposed, spaced | shifted};
    for (const unsigned from : views) {
        for (const unsigned to : views) {
            expect_resizes(resize, {viewed(f32, from), viewed(f32, to)}, growing);
        }
        expect_resizes(resize, {viewed(f32, from | broadcast), f32}, growing);
    }
}

TEST_CASE("rows of any width start at any offset", "[resize]") {
    const Resize resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR));
    for (int64_t width = 1; width <= 37; width += 3) {
        for (int64_t shift = 0; shift < 8; ++shift) {
            Operand source(f16, {1, 2, 3, width});
            Operand destination(f16, {1, 2, 6, 2 * width + shift % 2});
            source.shift = 7 - shift;
            destination.shift = shift;
            expect_resize(resize, source, destination);
        }
    }
}

TEST_CASE("channels last takes any channel count", "[resize]") {
    const Resize resize(CLRS_LIKE_TORCH, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR));
    for (const int64_t channels : {1, 3, 5, 16, 67}) {
        for (const unsigned view : {0U, shifted | padded}) {
            const Form form = viewed(f16_nhwc, view);
            expect_resize(resize, {form, form}, {{2, channels, 5, 7}, {2, channels, 11, 14}});
        }
    }
}

TEST_CASE("source and destination may differ in type, layout and storage", "[resize][image]") {
    struct Row {
        clrs_mode mode;
        Forms forms;
    };
    const std::vector<Row> rows{
        {CLRS_MODE_NEAREST, {f32, f16_image}},
        {CLRS_MODE_NEAREST, {{CLRS_U8, mnn_image, normalised}, {CLRS_BF16, nhwc, padded}}},
        {CLRS_MODE_NEAREST, {f32_nhwc, {CLRS_I8, nc4hw4}}},
        {CLRS_MODE_LINEAR, {{CLRS_F32, mnn_image}, {CLRS_U16, nchw, flipped}}},
        {CLRS_MODE_LINEAR, {{CLRS_BF16, nchw}, {CLRS_BF16, nchw, shifted}}},
        {CLRS_MODE_LINEAR, {{CLRS_I8, nc4hw4}, {CLRS_I8, CLRS_LAYOUT_TVM_TEXTURE}}},
        {CLRS_MODE_LINEAR, {{CLRS_U16, mnn_image, one_channel}, {CLRS_U8, mnn_image, normalised}}},
        {CLRS_MODE_CUBIC, {{CLRS_U8, nchw}, {CLRS_U8, nchw}}},
        {CLRS_MODE_CUBIC, {{CLRS_BF16, mnn_image}, {CLRS_F32, mnn_image, one_channel}}},
        {CLRS_MODE_CUBIC, {{CLRS_I8, mnn_image}, {CLRS_F16, nc4hw4, spaced}}}};
    for (const Row& row : rows) {
        expect_resizes(Resize(CLRS_LIKE_EXACT, row.mode), row.forms, growing);
    }
}

TEST_CASE("wide filters take other types and layouts", "[resize][image]") {
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS);
    for (const Forms& forms :
         {Forms{f16_image, viewed(f16_image, shifted)}, Forms{f32_nhwc, viewed(f32_nhwc, padded)},
          Forms{{CLRS_U16, nchw, flipped}, {CLRS_U16, mnn_image, normalised}},
          Forms{{CLRS_F16, nc4hw4}, {CLRS_BF16, mnn_image}}}) {
        expect_resizes(resize, forms, shrinking);
    }
}

TEST_CASE("the packed axis can be the one that is resized", "[resize][image]") {
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, 0b1010);
    expect_resize(resize, {f16_image, f16_image}, {{2, 6, 3, 5}, {2, 9, 3, 8}});
}

TEST_CASE("label maps are copied bit for bit", "[resize]") {
    for (const clrs_type type : {CLRS_F32, CLRS_F16, CLRS_BF16, CLRS_U8, CLRS_I8, CLRS_U16,
                                 CLRS_I16, CLRS_U32, CLRS_I32, CLRS_U64, CLRS_I64, CLRS_F64}) {
        expect_resizes(nearest(), {{type, nchw}, {type, nchw, shifted}}, growing);
    }
}

TEST_CASE("label maps are copied bit for bit through integer images", "[resize][image]") {
    expect_resizes(nearest(), {{CLRS_I32, mnn_image}, {CLRS_I32, mnn_image}}, growing);
    expect_resizes(nearest(), {{CLRS_I16, nchw}, {CLRS_I16, mnn_image}}, growing);
    Operand source({CLRS_U32, mnn_image}, growing[1].from);
    Operand destination({CLRS_U32, mnn_image}, growing[1].to);
    for (Operand* operand : {&source, &destination}) {
        operand->tensor.type = CLRS_I64;
        operand->tensor.lanes = 2;
    }
    expect_resize(nearest(), source, destination);
}

TEST_CASE("integers round once, to even, and saturate", "[resize]") {
    const Form u8{CLRS_U8, nchw};
    const Resize linear(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    CHECK(
        expect_resize(linear, {u8, {1, 1, 1, 8}, {0, 1, 1, 2, 2, 3, 254, 255}}, {u8, {1, 1, 1, 4}})
            .values == std::vector<double>{0, 2, 2, 254});
    const Resize cubic(CLRS_LIKE_EXACT, CLRS_MODE_CUBIC);
    CHECK(expect_resize(cubic, {u8, {1, 1, 1, 4}, {0, 0, 255, 255}}, {u8, {1, 1, 1, 8}}).values ==
          std::vector<double>{0, 0, 0, 52, 203, 255, 255, 255});
}

}  // namespace resize_forms_test
