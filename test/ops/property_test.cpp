// Random requests against the reference. Each case has its own seed, which a failure prints.
//
//   CLRESAMPLE_TEST_CASES  how many of each test
//   CLRESAMPLE_TEST_SEED   the first seed
//   CLRESAMPLE_TEST_KINDS  how many kinds to draw beyond the usual ones; each costs some compiles
#include "ops/cases.hpp"
#include "ops/draw.hpp"

using namespace cases;

namespace {

// What selects a program. Everything else is drawn afresh for each case.
struct Kind {
    clrs_mode mode;
    Forms forms;
    size_t rank = 4;
    clrs_padding padding = CLRS_PADDING_ZEROS;
    clrs_warp warp = CLRS_WARP_GRID;
};

uint64_t number_setting(const char* name, const char* otherwise) {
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
                         clrs_padding(draw.between(CLRS_PADDING_ZEROS, CLRS_PADDING_REFLECTION)),
                         clrs_warp(draw.between(CLRS_WARP_GRID, CLRS_WARP_AFFINE_PIXELS))});
    }
    return kinds;
}

Operand random_view(Draw& draw, Form form, const Shape& shape, bool is_input) {
    for (const unsigned view : {padded, flipped, transposed, spaced, broadcast}) {
        form.view |= draw.one_in(6) && (is_input || view != broadcast) ? view : 0;
    }
    Operand operand(form, shape);
    operand.shift = draw.between(0, 9);
    return operand;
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

template <class Check>
void for_each_case(const std::vector<Kind>& kinds, const Check& check) {
    const uint64_t first = number_setting("CLRESAMPLE_TEST_SEED", "1");
    const uint64_t count = number_setting("CLRESAMPLE_TEST_CASES", "200");
    for (uint64_t seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        Draw draw(seed);
        check(draw, draw.one_of(kinds));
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
