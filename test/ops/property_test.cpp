// Random requests against the reference. Each case has its own seed, which a failure prints.
//
//   CLRESAMPLE_TEST_CASES  how many of each test
//   CLRESAMPLE_TEST_SEED   the first seed
//   CLRESAMPLE_TEST_KINDS  how many kinds to draw beyond the usual ones; each costs some compiles
#include "ops/boxes.hpp"
#include "ops/presets.hpp"
#include "reference/resize.hpp"

#include <set>

namespace property_test {

using namespace cases;

namespace {

constexpr size_t usual_cases = 200;

// What selects a program. Everything else is drawn afresh for each case.
struct Kind {
    clrs_mode mode;
    Forms forms;
    size_t rank = 4;
    clrs_padding padding = CLRS_PADDING_ZEROS;
    clrs_warp warp = CLRS_WARP_GRID;
};

uint64_t number_setting(const char* name, const std::string& otherwise) {
    return std::stoull(setting(name, otherwise));
}

Form random_form(Draw& draw) {
    return {draw.one_of({CLRS_F32, CLRS_F16, CLRS_BF16, CLRS_U8, CLRS_I8, CLRS_U16}),
            draw.one_in(2) ? draw.one_of({nchw, nhwc})
                           : clrs_layout(draw.between(nc4hw4, CLRS_LAYOUT_TVM_TEXTURE))};
}

std::vector<Kind> with_random_kinds(std::vector<Kind> kinds, const std::vector<clrs_mode>& modes) {
    Draw draw(number_setting("CLRESAMPLE_TEST_SEED", "1"));
    for (uint64_t left = number_setting("CLRESAMPLE_TEST_KINDS", "0"); left > 0; --left) {
        const Form from = random_form(draw);
        kinds.push_back({draw.one_of(modes),
                         {from, draw.one_in(2) ? from : random_form(draw)},
                         size_t(draw.between(4, 5)),
                         clrs_padding(draw.between(CLRS_PADDING_ZEROS, CLRS_PADDING_WRAP)),
                         clrs_warp(draw.between(CLRS_WARP_GRID, CLRS_WARP_AFFINE_PIXELS))});
    }
    return kinds;
}

Operand at_random_offset(Draw& draw, const Form& form, const Shape& shape) {
    Operand operand(form, shape);
    operand.shift = draw.between(0, 9);
    return operand;
}

Operand random_view(Draw& draw, Form form, const Shape& shape, bool is_input) {
    for (const unsigned view : {padded, flipped, transposed, spaced, broadcast}) {
        form.view |= draw.one_in(6) && (is_input || view != broadcast) ? view : 0;
    }
    return at_random_offset(draw, form, shape);
}

Shapes random_shapes(Draw& draw, size_t rank, int64_t longest) {
    Shapes shapes{{draw.between(1, 3), draw.between(1, 9)}, {}};
    shapes.to = shapes.from;
    const int64_t outer = rank == 5 ? 4 : 12;
    while (shapes.from.size() < rank) {
        const int64_t most = shapes.from.size() + 1 == rank ? longest : outer;
        const int64_t length = draw.between(1, most);
        shapes.from.push_back(length);
        shapes.to.push_back(draw.one_in(4) ? length * draw.between(1, 3)
                                           : draw.between(1, 2 * most));
    }
    return shapes;
}

Resize random_resize(Draw& draw, clrs_mode mode, const Shape& source) {
    const bool filters = mode != CLRS_MODE_NEAREST && mode != CLRS_MODE_AREA;
    const bool antialias = filters && draw.one_in(4);
    Resize resize(CLRS_LIKE_EXACT, mode, antialias ? CLRS_ANTIALIAS : 0, spatial_axes(source));
    if (mode == CLRS_MODE_AREA) {
        return resize;
    }
    resize.arithmetic = draw.one_of({CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME});
    resize.edge = draw.one_of({CLRS_EDGE_CLAMP, CLRS_EDGE_RENORMALIZE});
    for (size_t axis = 2; axis < source.size(); ++axis) {
        resize.map[axis] = draw.one_of({CLRS_MAP_HALF_PIXEL, CLRS_MAP_ASYMMETRIC,
                                        CLRS_MAP_PYTORCH_HALF_PIXEL, CLRS_MAP_CORNERS});
        resize.rounding[axis] = clrs_rounding(draw.between(CLRS_ROUND_FLOOR, CLRS_ROUND_HALF_DOWN));
        resize.source_start[axis] = draw.one_in(8) ? draw.between(0, source[axis] - 1) : 0;
    }
    return resize;
}

// The seed, and not a draw, picks the kind: any run of as many cases as kinds has them all.
template <class AnyKind, class Check>
void for_each_case(const std::vector<AnyKind>& kinds, const Check& check) {
    const uint64_t first = number_setting("CLRESAMPLE_TEST_SEED", "1");
    const uint64_t count = number_setting("CLRESAMPLE_TEST_CASES", std::to_string(usual_cases));
    for (uint64_t seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        Draw draw(seed);
        check(draw, kinds[seed % kinds.size()]);
    }
}

// A preset as it comes, with forms that it is tried on.
struct PresetKind {
    Preset preset;
    Forms forms;
    Shapes (*draw_shapes)(Draw&);
    clrs_padding padding = CLRS_PADDING_ZEROS;
};

Shapes any_planes(Draw& draw) {
    return random_shapes(draw, 4, 48);
}

// These stay within what one program serves, so that a form costs one compile at most.
template <int channels>
Shapes growing(Draw& draw) {
    const Shape from{2, channels, draw.between(5, 9), draw.between(9, 13)};
    return {from, {2, channels, draw.between(10, 19), draw.between(18, 37)}};
}
template <int channels>
Shapes shrinking(Draw& draw) {
    const Shape from{1, channels, draw.between(40, 50), draw.between(70, 90)};
    return {from, {1, channels, draw.between(18, 20), draw.between(31, 35)}};
}

constexpr Forms both(Form form) {
    return {form, form};
}

const std::vector<clrs_type> copied_types{CLRS_U32, CLRS_I32, CLRS_U64, CLRS_I64, CLRS_F64};

// Every preset is tried on f32, and on u8 if it has a pipeline for bytes. The other types and
// images take turns with the presets, mostly in the forms that other tests compile.
std::vector<PresetKind> resize_preset_kinds() {
    std::vector<PresetKind> kinds;
    for (const Preset& preset : resize_presets()) {
        kinds.push_back({preset, both(f32), any_planes});
        const bool own_bytes = preset.like != CLRS_LIKE_EXACT && preset.like != CLRS_LIKE_GGML &&
                               preset.like != CLRS_LIKE_MNN;
        if (own_bytes) {
            const bool widens = preset.resize().antialias != 0 || preset.mode == CLRS_MODE_AREA;
            kinds.push_back({preset, both(u8_nhwc), widens ? shrinking<3> : growing<3>});
        }
    }
    const auto add = [&](const Preset& preset, const Forms& forms) {
        kinds.push_back({preset, forms, growing<5>});
    };
    add({CLRS_LIKE_MNN, CLRS_MODE_LINEAR}, both(f16_image));
    add({CLRS_LIKE_GGML, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS}, both({CLRS_BF16, nchw}));
    add({CLRS_LIKE_TORCH, CLRS_MODE_LINEAR}, {{CLRS_F32, mnn_image}, {CLRS_U16, nchw, flipped}});
    add({CLRS_LIKE_OPENCV, CLRS_MODE_NEAREST}, both({CLRS_U16, nchw}));
    add({CLRS_LIKE_TFLITE, CLRS_MODE_NEAREST}, both({CLRS_I8, nchw}));
    add({CLRS_LIKE_TFLITE, CLRS_MODE_LINEAR}, both({CLRS_I8, nhwc}));
    add({CLRS_LIKE_TFLITE, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS}, both({CLRS_I8, nhwc}));
    add({CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR}, both({CLRS_I16, nchw}));
    clrs_framework like = CLRS_LIKE_ONNXRUNTIME;
    for (const clrs_type type : copied_types) {
        add({like++, CLRS_MODE_NEAREST}, both({type, nchw}));
    }
    return kinds;
}

std::vector<PresetKind> sample_preset_kinds() {
    std::vector<PresetKind> kinds;
    const auto add = [&](const Preset& preset, const Forms& forms, clrs_padding padding) {
        kinds.push_back({preset, forms, growing<3>, padding});
    };
    for (const Preset& preset : sample_presets()) {
        add(preset, both(f32),
            preset.mode == CLRS_MODE_CUBIC ? CLRS_PADDING_BORDER : CLRS_PADDING_ZEROS);
    }
    add({CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_NEAREST}, both(f32), CLRS_PADDING_REFLECTION);
    add({CLRS_LIKE_TORCH, CLRS_MODE_LINEAR}, both(u8_nhwc), CLRS_PADDING_BORDER);
    add({CLRS_LIKE_TORCH, CLRS_MODE_LINEAR}, both(f16_image), CLRS_PADDING_ZEROS);
    add({CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_CUBIC}, {{CLRS_BF16, nhwc}, {CLRS_I8, nc4hw4}},
        CLRS_PADDING_REFLECTION);
    add({CLRS_LIKE_MNN, CLRS_MODE_LINEAR}, {{CLRS_I8, mnn_image}, {CLRS_BF16, nchw}},
        CLRS_PADDING_BORDER);
    add({CLRS_LIKE_TORCH, CLRS_MODE_NEAREST},
        {{CLRS_U16, nchw, flipped}, {CLRS_U16, CLRS_LAYOUT_LITERT_TEXTURE}}, CLRS_PADDING_ZEROS);
    add({CLRS_LIKE_OPENCV5, CLRS_MODE_LINEAR}, both({CLRS_I16, nchw}), CLRS_PADDING_ZEROS);
    for (const clrs_type type : copied_types) {
        add({CLRS_LIKE_TORCH, CLRS_MODE_NEAREST}, both({type, nchw}), CLRS_PADDING_ZEROS);
    }
    return kinds;
}

// Each type and storage is both read and written.
void check_coverage(const std::vector<PresetKind>& kinds, const std::vector<Preset>& presets) {
    CHECK(kinds.size() <= usual_cases);
    for (const Preset& preset : presets) {
        CAPTURE(preset.like, preset.mode, preset.flags);
        CHECK(std::any_of(kinds.begin(), kinds.end(),
                          [&](const PresetKind& kind) { return kind.preset == preset; }));
    }
    for (const auto side : {&Forms::from, &Forms::to}) {
        std::set<clrs_type> types;
        std::set<clrs_storage> storages;
        for (const PresetKind& kind : kinds) {
            const Operand operand(kind.forms.*side, {1, 1, 1, 1});
            types.insert(operand.tensor.type);
            storages.insert(operand.tensor.storage);
        }
        for (clrs_type type = 0; clrs_type_size(type) != 0; ++type) {
            CAPTURE(type);
            CHECK(types.count(type) == 1);
        }
        CHECK(storages == std::set<clrs_storage>{CLRS_BUFFER, CLRS_IMAGE2D});
    }
}

}  // namespace

TEST_CASE("random resizes match the reference and touch nothing else", "[property][image]") {
    const auto kinds = with_random_kinds(
        {{CLRS_MODE_NEAREST, {f32, f32}},
         {CLRS_MODE_NEAREST, {f16_image, f16_image}, 5},
         {CLRS_MODE_LINEAR, {f32, f32}},
         {CLRS_MODE_LINEAR, {f32, f32}, 5},
         {CLRS_MODE_LINEAR, {f16_image, f16_image}},
         {CLRS_MODE_CUBIC, {f32, f32}},
         {CLRS_MODE_AREA, {f32, f32}, 3}},
        {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC, CLRS_MODE_LANCZOS, CLRS_MODE_AREA});
    for_each_case(kinds, [](Draw& draw, const Kind& kind) {
        const Shapes shapes = random_shapes(draw, kind.rank, 48);
        const Resize resize = random_resize(draw, kind.mode, shapes.from);
        const Operand source = random_view(draw, kind.forms.from, shapes.from, true);
        expect_resize(resize, source, random_view(draw, kind.forms.to, shapes.to, false));
    });
}

TEST_CASE("random samplings match the reference and touch nothing else", "[property][image]") {
    const auto kinds =
        with_random_kinds({{CLRS_MODE_LINEAR, {f32, f32}},
                           {CLRS_MODE_LINEAR, {f32, f32}, 4, CLRS_PADDING_ZEROS, CLRS_WARP_FLOW},
                           {CLRS_MODE_NEAREST, {f32, f32}, 4, CLRS_PADDING_REFLECTION},
                           {CLRS_MODE_CUBIC, {f32, f32}, 4, CLRS_PADDING_BORDER},
                           {CLRS_MODE_LINEAR, {f32, f32}, 5}},
                          {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC});
    for_each_case(kinds, [](Draw& draw, const Kind& kind) {
        const Shapes shapes = random_shapes(draw, kind.rank, 12);
        Sample sample(CLRS_LIKE_EXACT, kind.mode, kind.padding,
                      draw.one_in(2) ? CLRS_ALIGN_CORNERS : 0);
        sample.warp = kind.warp;
        sample.fill = double(draw.between(0, 1));
        const Shape at = coordinates_shape(kind.warp, shapes.to, draw.one_in(4) ? 1 : shapes.to[0]);
        const Operand coordinates = random_view(draw, f32, at, true);
        const Operand source = random_view(draw, kind.forms.from, shapes.from, true);
        expect_sample(sample, source, coordinates,
                      random_view(draw, kind.forms.to, shapes.to, false));
    });
}

TEST_CASE("random boxes, odd ones too, match the reference", "[property][regions]") {
    const std::vector<clrs_warp> warps{CLRS_WARP_ROI_ALIGN, CLRS_WARP_ROI_ALIGN,
                                       CLRS_WARP_CROP_AND_RESIZE};
    for_each_case(warps, [](Draw& draw, clrs_warp warp) {
        Shapes shapes = random_shapes(draw, 4, 12);
        shapes.to = {draw.between(1, 4), shapes.to[1], draw.between(1, 8), draw.between(1, 15)};
        Sample sample = Sample::roi_align(CLRS_LIKE_TORCH, draw.one_of<double>({1, 0.25, 0.3}),
                                          int32_t(draw.between(0, 3)), draw.one_in(2));
        sample.warp = warp;
        sample.fill = double(draw.between(0, 1));
        Operand boxes = random_view(draw, f32, {shapes.to[0], 5}, true);
        boxes.values = random_boxes(draw, sample, shapes.from, shapes.to[0], true);
        const Operand source = random_view(draw, f32, shapes.from, true);
        expect_sample(sample, source, boxes, random_view(draw, f32, shapes.to, false));
    });
}

TEST_CASE("random matrices, odd ones too, match the reference", "[property][regions]") {
    struct MatrixKind {
        clrs_warp warp;
        clrs_padding padding;
        int32_t antialias;
    };
    const std::vector<MatrixKind> kinds{{CLRS_WARP_PERSPECTIVE, CLRS_PADDING_ZEROS, 0},
                                        {CLRS_WARP_PERSPECTIVE, CLRS_PADDING_ZEROS, 1},
                                        {CLRS_WARP_AFFINE_PIXELS, CLRS_PADDING_WRAP, 0},
                                        {CLRS_WARP_AFFINE_PIXELS, CLRS_PADDING_ZEROS, 1}};
    for_each_case(kinds, [](Draw& draw, const MatrixKind& kind) {
        const Shapes shapes{{1, 2, draw.between(1, 12), draw.between(1, 20)},
                            {draw.between(1, 3), 2, draw.between(1, 5), draw.between(1, 6)}};
        Sample sample(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, kind.padding);
        sample.warp = kind.warp;
        sample.antialias = kind.antialias;
        sample.fill = 2;
        Operand matrices(f32, coordinates_shape(kind.warp, shapes.to, shapes.to[0]));
        reference::for_each_index(matrices.shape(), [&](const reference::Index& index) {
            const double value = double(draw.between(-2000, 3000)) / 1000;
            const double odd = draw.one_of<double>({std::nan(""), HUGE_VAL, -HUGE_VAL, 1e30, 0});
            const double of_w = index[2] == 2 ? 1 : value / 32;
            matrices.values.push_back(draw.one_in(20) ? odd : index[1] == 2 ? of_w : value);
        });
        expect_sample(sample, random_view(draw, f32, shapes.from, true), matrices,
                      {f32, shapes.to});
    });
}

TEST_CASE("the kinds cover every preset, type and storage", "[any-class]") {
    // The counts of the support matrix in docs/frameworks.md.
    CHECK(resize_presets().size() == 110);
    CHECK(sample_presets().size() == 34);
    check_coverage(resize_preset_kinds(), resize_presets());
    check_coverage(sample_preset_kinds(), sample_presets());
}

TEST_CASE("every preset, type and storage resizes random shapes", "[property][image]") {
    for_each_case(resize_preset_kinds(), [](Draw& draw, const PresetKind& kind) {
        const Shapes shapes = kind.draw_shapes(draw);
        const Operand source = at_random_offset(draw, kind.forms.from, shapes.from);
        expect_resize(kind.preset.resize(), source,
                      at_random_offset(draw, kind.forms.to, shapes.to));
    });
}

TEST_CASE("every preset, type and storage samples random shapes", "[property][image]") {
    for_each_case(sample_preset_kinds(), [](Draw& draw, const PresetKind& kind) {
        const Shapes shapes = kind.draw_shapes(draw);
        Sample sample = kind.preset.sample(kind.padding);
        // OpenCV warps in pixels alone.
        sample.warp = reference::family(kind.preset.like) == CLRS_LIKE_OPENCV ? CLRS_WARP_FLOW
                                                                              : CLRS_WARP_GRID;
        const Operand coordinates(f32, coordinates_shape(sample.warp, shapes.to, shapes.to[0]));
        const Operand source = at_random_offset(draw, kind.forms.from, shapes.from);
        expect_sample(sample, source, coordinates,
                      at_random_offset(draw, kind.forms.to, shapes.to));
    });
}

}  // namespace property_test
