#include "helpers.hpp"

using namespace sampling_test;
using clresample::Geometry;

namespace {

constexpr clrs_geometry_rules torchvision = CLRS_GEOMETRY_TORCHVISION;
constexpr clrs_geometry_rules transformers = CLRS_GEOMETRY_TRANSFORMERS;
constexpr clrs_geometry_rules ultralytics = CLRS_GEOMETRY_ULTRALYTICS;

Shape shape_of(const Geometry& geometry, const Shape& picture) {
    return Resize(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR, 0, 0b11)
        .to_geometry(tensor(picture), 0b11, geometry);
}

// The top, left, height and width of the resized picture in the destination.
Shape window_of(const Geometry& geometry, const Shape& picture,
                clrs_framework like = CLRS_LIKE_PILLOW) {
    Resize resize(like, CLRS_MODE_LINEAR, 0, 0b11);
    const Shape shape = resize.to_geometry(tensor(picture), 0b11, geometry);
    const auto length = [&](int k) {
        return resize.target_length[k] == 0 ? shape[k] : resize.target_length[k];
    };
    return {resize.target_start[0], resize.target_start[1], length(0), length(1)};
}

}  // namespace

TEST_CASE("a shortest edge rounds the longer side down") {
    const Geometry geometry = Geometry(GENERATE_COPY(torchvision, transformers)).with_edges(224);
    CHECK(shape_of(geometry, {480, 640}) == Shape{224, 298});
    CHECK(shape_of(geometry, {427, 640}) == Shape{224, 335});
    CHECK(shape_of(geometry, {640, 427}) == Shape{335, 224});
}

TEST_CASE("a longest edge caps it, in two ways") {
    const Geometry detr = Geometry(transformers).with_edges(800, 1333);
    CHECK(shape_of(detr, {480, 640}) == Shape{800, 1066});
    CHECK(shape_of(detr, {640, 480}) == Shape{1066, 800});
    CHECK(shape_of(detr, {1080, 1920}) == Shape{750, 1333});
    CHECK(shape_of(Geometry(torchvision).with_edges(800, 1333), {1080, 1920}) == Shape{749, 1333});
}

TEST_CASE("torchvision's crop takes a half pixel to even, and transformers' down") {
    const auto crop = [](clrs_geometry_rules rules) {
        return Geometry(rules, CLRS_FIT_CROP, 224, 224);
    };
    CHECK(window_of(crop(torchvision), {480, 640}) == Shape{0, -37, 224, 298});
    CHECK(window_of(crop(torchvision), {427, 640}) == Shape{0, -56, 224, 335});
    CHECK(window_of(crop(torchvision), {333, 224}) == Shape{-54, 0, 333, 224});
    CHECK(window_of(crop(transformers), {427, 640}) == Shape{0, -55, 224, 335});
    CHECK(window_of(crop(torchvision).with_edges(256), {480, 640}) == Shape{-16, -58, 256, 341});
}

TEST_CASE("a crop that is larger than the resized picture pads it") {
    const auto top = [](clrs_geometry_rules rules, clrs_framework like) {
        return window_of(Geometry(rules, CLRS_FIT_CROP, 7, 7).with_edges(4), {8, 20}, like)[0];
    };
    CHECK(top(torchvision, CLRS_LIKE_PILLOW) == 1);
    CHECK(top(transformers, CLRS_LIKE_PILLOW) == 2);
    CHECK(top(transformers, CLRS_LIKE_TORCH) == 1);
}

TEST_CASE("each letterbox rounds and places in its own way") {
    const auto letterbox = [](clrs_geometry_rules rules) {
        return Geometry(rules, CLRS_FIT_LETTERBOX, 640, 640);
    };
    CHECK(window_of(letterbox(ultralytics), {853, 1280}) == Shape{107, 0, 426, 640});
    CHECK(window_of(letterbox(ultralytics), {855, 1280}) == Shape{106, 0, 428, 640});
    CHECK(window_of(letterbox(torchvision), {855, 1280}) == Shape{106, 0, 427, 640});
    CHECK(window_of(letterbox(transformers), {855, 1280}) == Shape{0, 0, 427, 640});
    CHECK(shape_of(letterbox(ultralytics).with_multiple(32), {1080, 1920}) == Shape{384, 640});
    CHECK(window_of(letterbox(ultralytics).with_multiple(32), {1080, 1920})[0] == 12);
}

TEST_CASE("lengths round to a multiple, within bounds on pixels or near a size") {
    const Geometry qwen = Geometry(transformers).with_multiple(28).with_pixels(3136, 1003520);
    CHECK(shape_of(qwen, {480, 640}) == Shape{476, 644});
    CHECK(shape_of(qwen, {70, 98}) == Shape{56, 112});
    CHECK(shape_of(qwen, {1080, 1920}) == Shape{728, 1316});
    CHECK(shape_of(qwen, {10, 20}) == Shape{56, 84});

    const Geometry dpt = Geometry(transformers, CLRS_FIT_LEAST_CHANGE, 518, 518).with_multiple(14);
    CHECK(shape_of(dpt, {480, 640}) == Shape{518, 686});
    CHECK(shape_of(dpt, {300, 400}) == Shape{392, 518});
    CHECK(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR, 0, 0b11)
              .to_sizes(tensor({480, 640}), 0b11, {518, 518}, CLRS_FIT_LEAST_CHANGE) ==
          Shape{518, 691});
}

TEST_CASE("a geometry that cannot apply is refused with its numbers") {
    const auto check = [](clrs_status status, const std::string& cause, const Geometry& geometry,
                          const Shape& picture = {4, 6}) {
        check_refused(status, cause, [&] { shape_of(geometry, picture); });
    };
    const Geometry bare(transformers);
    check(CLRS_INVALID, "geometry.rules is 2", Geometry(CLRS_LIKE_TORCH).with_edges(4));
    check(CLRS_INVALID, "geometry.fit is 9", Geometry(torchvision, 9, 4, 4));
    check(CLRS_INVALID, "no size", bare);
    check(CLRS_INVALID, "both or neither", Geometry(torchvision, CLRS_FIT_CROP, 4));
    check(CLRS_INVALID, "needs geometry.height",
          Geometry(torchvision, CLRS_FIT_CROP).with_edges(4));
    check(CLRS_INVALID, "only crop", Geometry(torchvision, CLRS_FIT_STRETCH, 4, 4).with_edges(4));
    check(CLRS_INVALID, "shortest_edge is -1", bare.with_edges(-1));
    check(CLRS_INVALID, "CLRS_FIT_NOT_LARGER", bare.with_multiple(2).with_edges(0, 8));
    check(CLRS_INVALID, "3, is less than the shortest, 4", bare.with_edges(4, 3));
    check(CLRS_INVALID, "8, are fewer than the least, 9", bare.with_pixels(9, 8));
    check(CLRS_INVALID, "no size and no edge", bare.with_edges(4).with_pixels(0, 8));
    check(CLRS_INVALID, "height 1 and width 900 to 0 by 8", bare.with_edges(4, 8), {1, 900});
    check(CLRS_INVALID, "height 0 and width 6", bare.with_edges(4), {0, 6});
    check(CLRS_UNSUPPORTED, "only transformers'", Geometry(torchvision).with_pixels(0, 8));
    check(CLRS_UNSUPPORTED, "a multiple, here 2", bare.with_edges(4).with_multiple(2));
    check(CLRS_OVER_LIMIT, "geometry.shortest_edge", bare.with_edges(INT64_MAX));
    check(CLRS_OVER_LIMIT, "axis 1", bare.with_edges(1 << 26), {1, 1 << 26});
    check_refused(CLRS_INVALID, "two axes", [&] {
        line(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR).to_geometry(tensor({4}), 1, bare.with_edges(4));
    });
}
