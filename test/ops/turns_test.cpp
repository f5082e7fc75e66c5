// Quarter turns, mirroring, and the way back from the destination to the source.
#include "ops/host_values.hpp"

namespace turns_test {

using namespace cases;
using clresample::Tensor;

TEST_CASE("a quarter turn is clockwise, and comes before the mirror", "[turns][resize]") {
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    resize.rotation = 90;
    const Tensor source(CLRS_F32, {1, 1, 2, 3});
    const Tensor turned(CLRS_F32, resize.by_scales(source, CLRS_AXES_2D, {1, 1}));
    const std::vector<float> values{1, 2, 3, 4, 5, 6};
    CHECK(resized<float>(resize, source, values, turned) == Values{4, 1, 5, 2, 6, 3});
    resize.mirror = 1;
    CHECK(resized<float>(resize, source, values, turned) == Values{1, 4, 2, 5, 3, 6});
    resize.rotation = 45;
    CHECK_THAT(runtime().supports(resize, source, turned).reason, Mentions("rotation is 45"));
}

TEST_CASE("a turned source gives what the upright one does", "[turns][resize][image]") {
    const Form form = GENERATE(f32, u8_nhwc, f16_image);
    Resize resize(form.type == CLRS_U8 ? CLRS_LIKE_PILLOW : CLRS_LIKE_EXACT,
                  form.type == CLRS_U8 ? CLRS_MODE_CUBIC : CLRS_MODE_LINEAR);
    const Shape shape{2, 3, 11, 30};
    Values values = ramp(reference::element_count(shape));
    std::transform(values.begin(), values.end(), values.begin(),
                   [](double i) { return int(i * i) % 251; });
    const Operand source(form, shape, values);
    const Operand destination(form, {2, 3, 13, 17});
    for (int turn = 1; turn < 8; ++turn) {
        resize.rotation = resize.mirror = 0;
        Job job =
            resize_job(resize, upright_operand(form, shape, values, 90 * (turn / 2), turn % 2 != 0),
                       destination);
        Job sideways = resize_job(resize, source, destination);
        resize.rotation = 90 * (turn / 2);
        resize.mirror = turn % 2;
        sideways.plan = runtime().plan(resize, source.tensor, destination.tensor);
        sideways.expected = job.expected;
        CAPTURE(turn);
        expect_right(enqueue(sideways));
    }
}

TEST_CASE("points and boxes map back through a letterbox and a turn", "[turns][any-class]") {
    using Point = std::array<float, 2>;
    const Tensor frame = Tensor::frame(CLRS_PIXELS_NV12, 640, 480);
    Resize resize(CLRS_LIKE_OPENCV, EACH(CLRS_MODE_LINEAR, CLRS_MODE_NEAREST));
    resize.rotation = 90;
    const Tensor input(CLRS_F16,
                       resize.to_sizes(frame, CLRS_AXES_2D, {320, 320}, CLRS_FIT_LETTERBOX));
    // The upright picture lies from x = 40 to 280, and its top left was the frame's bottom left.
    CHECK(resize.map_point(frame, input, {40, 0}) == Point{0, 480});
    CHECK(resize.map_point(frame, input, {280, 320}) == Point{640, 0});
    CHECK(resize.map_box(frame, input, {50, 10, 100, 30}) ==
          std::array<float, 4>{20, 360, 60, 460});
    resize.mirror = 1;
    CHECK(resize.map_point(frame, input, {40, 0}) == Point{0, 0});
}

}  // namespace turns_test
