// Labels from scores that are never stored.
#include "ops/draw.hpp"
#include "ops/host_values.hpp"

#include <cmath>

namespace argmax_test {

using namespace cases;
using clresample::Tensor;

namespace {

Resize to_labels(Resize resize = Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR)) {
    resize.argmax = 1;
    return resize;
}

}  // namespace

TEST_CASE("the first of a tie wins, and a NaN beats all", "[argmax][resize]") {
    const Tensor scores(CLRS_F32, {1, 3, 1, 2});
    Resize resize = to_labels();
    const Tensor labels(CLRS_I32, resize.to_sizes(scores, CLRS_AXES_2D, {1, 4}));
    const auto labels_of = [&](const std::vector<float>& values) {
        return resized<int32_t>(resize, scores, values, labels);
    };
    CHECK(labels_of({4, 0, 0, 4, 3.25, 3.25}) == Values{0, 2, 2, 1});
    CHECK(labels_of({1, 1, 2, 2, 2, 2}) == Values{1, 1, 1, 1});
    CHECK(labels_of({9, 9, NAN, 0, NAN, NAN}) == Values{1, 1, 1, 2});
    CHECK(labels_of(std::vector<float>(6, -INFINITY)) == Values{0, 0, 0, 0});
}

TEST_CASE("labels are those of the resized scores", "[argmax][resize]") {
    const Form form = GENERATE(f32, f32_nhwc);
    Draw draw(1);
    for (int i = 0; i < 12; ++i) {
        const Shape from{2, draw.between(1, 21), draw.between(1, 9), draw.between(1, 20)};
        const Shape to{2, from[1], draw.between(1, 40), draw.between(1, 70)};
        const Operand source(form, from, random_values(reference::element_count(from), -1, 1, i));
        const Resize resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
        const Values scores = expect_resize(resize, source, {form, to}).values;

        std::vector<float> stored(source.values.size());
        for (int64_t at = 0, plane = from[2] * from[3]; at < int64_t(stored.size()); ++at) {
            const int64_t pixel = at / plane / from[1] * plane + at % plane;
            stored[form.layout == nhwc ? pixel * from[1] + at / plane % from[1] : at] =
                float(source.values[at]);
        }
        const Values labels =
            resized<uint8_t>(to_labels(), source.tensor, stored, {CLRS_U8, {2, 1, to[2], to[3]}});
        int wrong = 0;
        for (int64_t at = 0, plane = to[2] * to[3]; at < int64_t(scores.size()); ++at) {
            const int64_t item = at / plane / to[1];
            const auto label = int64_t(labels[item * plane + at % plane]);
            // Two kernels may round a score differently.
            wrong +=
                int(scores[at] > scores.at((item * to[1] + label) * plane + at % plane) + 0x1p-21);
        }
        CAPTURE(from, to);
        CHECK(wrong == 0);
    }
}

TEST_CASE("labels that do not fit their type are refused", "[argmax][any-class]") {
    const auto reason = [](int64_t channels, clrs_type type, int64_t label_channels = 1) {
        return runtime()
            .supports(to_labels(), Tensor(CLRS_F16, {1, channels, 2, 2}),
                      Tensor(type, {1, label_channels, 4, 4}))
            .reason;
    };
    CHECK(reason(256, CLRS_U8).empty());
    CHECK_THAT(reason(257, CLRS_U8), Mentions("257 channels do not fit"));
    CHECK(reason(257, CLRS_U16).empty());
    CHECK_THAT(reason(3, CLRS_F32), Mentions("u8, u16 or i32"));
    CHECK_THAT(reason(3, CLRS_I32, 3), Mentions("one channel"));
}

}  // namespace argmax_test
