#include "helpers.hpp"

using namespace sampling_test;

TEST_CASE("a source window is resized as if it were the whole source") {
    Resize resize = line(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    resize.source_start[0] = 3;
    resize.source_length[0] = 2;
    const auto axis = table(resize, 10, 4);
    CHECK(axis.lowest == 3);
    CHECK(axis.highest == 4);
    CHECK(ramp_through(axis) == Values{3, 3.25, 3.75, 4});
}

TEST_CASE("a target window leaves the rest to be filled, and loses what overhangs") {
    Resize resize = line(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR);
    resize.target_length[0] = 4;
    const auto placed_at = [&](int64_t start, int64_t length, const Indices& inside) {
        resize.target_start[0] = start;
        const auto axis = table(resize, 2, length);
        CHECK(Indices{axis.inside_begin, axis.inside_end} == inside);
        return ramp_through(axis);
    };
    CHECK(placed_at(2, 7, {2, 6}) == Values{0, 0, 0, 0.25, 0.75, 1, 1});
    CHECK(placed_at(-1, 2, {0, 2}) == Values{0.25, 0.75});
    CHECK(placed_at(-2, 3, {0, 2}) == Values{0.75, 1, 1});
    CHECK(placed_at(5, 2, {2, 2}).size() == 2);
}

TEST_CASE("the rows that a window keeps are those of the whole table") {
    const auto compare = [&](Resize resize, clrs_type type, int64_t in, int64_t out) {
        const auto whole = tables(resize, {2, in}, {3, out}, type).axes[1];
        resize.target_length[1] = out;
        resize.target_start[1] = -61;
        const auto part = tables(resize, {2, in}, {3, 5}, type).axes[1];
        const auto row = [](const clrs::AxisTable& axis, int i) {
            Values values{double(axis.first[i]), double(axis.fixed_bits)};
            for (int k = 0; axis.kind == Kind::blend && k < axis.count[i]; ++k) {
                const int at = i * axis.taps + k;
                values.push_back(axis.weights.empty() ? double(axis.fixed_weights[at])
                                                      : double{axis.weights[at]});
            }
            return values;
        };
        for (int i = 0; i < 5; ++i) {
            CHECK(row(part, i) == row(whole, 61 + i));
        }
    };
    for (const clrs_framework like : {CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME, CLRS_LIKE_TORCH,
                                      CLRS_LIKE_OPENCV, CLRS_LIKE_PILLOW}) {
        for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}) {
            for (const clrs_type type : {CLRS_F32, CLRS_U8}) {
                CAPTURE(like, mode, type);
                compare(Resize(like, mode, 0, 0b11), type, 14, 123);
                compare(Resize(like, mode, 0, 0b11), type, 401, 123);
            }
        }
    }
}

TEST_CASE("an axis that is only cropped or placed is picked") {
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, 0b10);
    resize.source_start[0] = 2;
    resize.target_start[1] = 1;
    const auto axes = tables(resize, {5, 2}, {3, 3}).axes;
    CHECK(axes[0].kind == Kind::pick);
    CHECK(axes[0].first == Indices{2, 3, 4});
    CHECK(axes[1].first == Indices{0, 0, 1});
    CHECK(axes[1].inside_begin == 1);
}

TEST_CASE("a roi fills what lies outside the source") {
    Resize resize = line(GENERATE(as<clrs_framework>{}, CLRS_LIKE_EXACT, CLRS_LIKE_ONNXRUNTIME),
                         CLRS_MODE_LINEAR);
    resize.map[0] = CLRS_MAP_CROP;
    const auto inside = [&](double start, double end, int64_t out) {
        resize.roi_start[0] = start;
        resize.roi_end[0] = end;
        const auto axis = table(resize, 5, out);
        return Indices{axis.inside_begin, axis.inside_end};
    };
    CHECK(inside(-0.5, 1.5, 5) == Indices{1, 4});
    CHECK(inside(1.5, 0, 4) == Indices{1, 4});
    CHECK(inside(0.25, 1, 7) == Indices{0, 7});
    CHECK(inside(2, 3, 4) == Indices{0, 0});
    CHECK(inside(0.5, 2, 1) == Indices{0, 0});
}

TEST_CASE("channel_order picks, repeats and drops channels") {
    Resize resize(GENERATE(as<clrs_framework>{}, CLRS_LIKE_EXACT, CLRS_LIKE_GGML),
                  CLRS_MODE_LINEAR);
    const auto channels = [&](const Indices& order, int64_t given) {
        resize.channel_order = order.data();
        resize.channel_count = static_cast<int64_t>(order.size());
        return tables(resize, {1, given, 2, 2}, {1, resize.channel_count, 4, 4}).axes[1];
    };
    CHECK(channels({2, 1, 0}, 3).first == Indices{2, 1, 0});
    CHECK(channels({0, 0, 0}, 1).first == Indices{0, 0, 0});
    CHECK(channels({0, 1, 2}, 4).first == Indices{0, 1, 2});
    CHECK(channels({0, 1, 2}, 4).highest == 3);
    CHECK(channels({0, 1, 2}, 3).kind == Kind::keep);
}

TEST_CASE("an empty destination is checked and gets no tables") {
    const Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, CLRS_ANTIALIAS);
    CHECK(tables(resize, {0, 3, 4, 4}, {0, 3, 8, 8}).pass_order.empty());
    CHECK(tables(resize, {1, 3, 4, 4}, {1, 3, 0, 8}).axes[3].first.empty());
    check_refused(CLRS_INVALID, "axis 1", [&] { tables(resize, {0, 3, 4, 4}, {0, 2, 8, 8}); });
    check_refused(CLRS_INVALID, "source.shape[2] is 0", [&] {
        tables(resize, {1, 3, 0, 4}, {1, 3, 8, 8});
    });
}
