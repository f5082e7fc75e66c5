#include "workspace.hpp"

namespace clresample::cli::test {
namespace {

Array resized(const Array& input, const std::string& options) {
    save_npy("in.npy", input);
    return run_to("out.npy", "resize in.npy out.npy " + options);
}

}  // namespace

TEST_CASE_METHOD(Workspace, "every way of giving the output's lengths agrees") {
    for (const char* lengths : {"--size 4X1", "--size '4 × 1'", "--shape 1,4", "--scale 1,2",
                                "--shape 1,1,1,4", "--scale 1,1,1,2", "--axes -1,2 --shape 4,1"}) {
        check_close(resized(floats({1, 1, 1, 2}, {0, 4}), lengths), {1, 1, 1, 4}, {0, 1, 3, 4});
    }
}

TEST_CASE_METHOD(Workspace, "the rank and --layout say which axes are spatial") {
    check_close(resized(floats({2}, {0, 4}), "--scale 2"), {4}, {0, 1, 3, 4});
    check_close(resized(floats({1, 1, 2}, {0, 4}), "--scale 2"), {1, 1, 4}, {0, 1, 3, 4});
    check_close(resized(ramp({1, 1, 2, 1, 2}), "--shape 3,1,2 --mode nearest"), {1, 1, 3, 1, 2},
                {0, 1, 2, 3, 2, 3});
    const std::string wider = "--size 4x1 --mode nearest ";
    check_close(resized(ramp({1, 1, 2, 2}), wider + "--layout nhwc"), {1, 1, 4, 2},
                {0, 1, 0, 1, 2, 3, 2, 3});
    check_close(resized(ramp({1, 2, 2}), wider + "--layout hwc --out-layout nchw"), {1, 2, 1, 4},
                {0, 0, 2, 2, 1, 1, 3, 3});
    check_close(resized(ramp({0, 1, 2, 2}), wider), {0, 1, 1, 4}, {});
}

TEST_CASE_METHOD(Workspace, "three axes are ambiguous unless --layout names them") {
    save_npy("in.npy", ramp({1, 1, 2}));
    CHECK_THAT(run("resize in.npy out.npy --scale 2").err, Mentions("is read as N,C,W"));
    CHECK(run("resize in.npy out.npy --scale 2 --layout nchw").err.empty());
}

TEST_CASE_METHOD(Workspace, "the conventions reach the library") {
    const auto check = [](std::int64_t length, const std::string& options, const Values& expected) {
        INFO(options);
        const auto count = static_cast<std::int64_t>(expected.size());
        check_close(resized(ramp({length}), "--shape " + std::to_string(count) + " " + options),
                    {count}, expected);
    };
    check(14, "--mode nearest --like torch", {0, 7});
    check(14, "--mode nearest --like ggml", {0, 6});
    check(4, "--mode nearest --coords asymmetric --round ceil", {0, 2, 3});
    check(2, "--align-corners", {0, 0.25, 0.5, 0.75, 1});
    check(2, "--pixel-offset 0", {0, 0.5, 1, 1});
    check(8, "--antialias", {1.10526F, 3.5, 5.89474F});
    check(5, "--roi 0.5,1.5 --fill -1", {2, 4, -1});
    check(9, "--crop 4:6", {4, 4.25, 4.75, 5});
    // With a = -1, the four taps of a point half way weigh -1/8, 5/8, 5/8 and -1/8.
    check(4, "--mode cubic --cubic-coefficient -1", {0.375, 2.625});
    check(4, "--mode cubic --cubic-coefficient -1 --exclude-outside", {1 / 3.0F, 8 / 3.0F});
    check(4, "--mode lanczos --lobes 1", {0.5, 2.5});
}

TEST_CASE_METHOD(Workspace, "a scale is used as given, and ggml's may cover all four axes") {
    const Array result = resized(ramp({5}), "--scale 1.5");
    CHECK(result.shape == Shape{7});
    CHECK(values_of(result)[1] == 0.5);
    check_close(resized(floats({1, 1, 1, 2}, {0, 4}), "--like ggml --scale 1,2,1,2"), {1, 2, 1, 4},
                {0, 1, 3, 4, 0, 1, 3, 4});
}

TEST_CASE_METHOD(Workspace, "a fit keeps the aspect ratio") {
    const Array wide = floats({1, 1, 1, 3}, {1, 2, 3});
    const std::string fit = "--mode nearest --fit ";
    check_close(resized(wide, fit + "letterbox --size 3x3 --fill 9"), {1, 1, 3, 3},
                {9, 9, 9, 1, 2, 3, 9, 9, 9});
    check_close(resized(wide, fit + "crop --size 1x1"), {1, 1, 1, 1}, {2});
    CHECK(resized(wide, fit + "not-larger --size 6x6").shape == Shape{1, 1, 2, 6});
    CHECK(resized(wide, fit + "not-smaller --size 2x2").shape == Shape{1, 1, 2, 6});
}

TEST_CASE_METHOD(Workspace, "a geometry rounds, crops and pads as its preprocessor does") {
    const Array five = floats({2, 5}, {0, 10, 20, 30, 40, 0, 10, 20, 30, 40});
    const std::string crop = "--shortest-edge 2 --size 2x2 --fit crop ";
    check_close(resized(five, crop), {2, 2}, {20, 30, 20, 30});
    check_close(resized(five, crop + "--geometry transformers"), {2, 2}, {10, 20, 10, 20});
    check_close(resized(five, "--shortest-edge 2 --size 1x3 --fit crop --fill 7"), {3, 1},
                {20, 20, 7});

    Array seven{CLRS_U8, {3, 7}, {}};
    for (int i = 0; i < 21; ++i) {
        seven.bytes.push_back(i % 7 * 30);
    }
    CHECK(resized(seven, crop + "--geometry torchvision --like pillow --mode cubic").bytes ==
          Bytes{62, 118, 62, 118});

    Array rows{CLRS_U8, {5, 8}, {}};
    for (int i = 0; i < 40; ++i) {
        rows.bytes.push_back(10 + i / 8 * 10);
    }
    const std::string yolo = "--geometry ultralytics --like opencv --size 4x4 --fit letterbox ";
    CHECK(resized(rows, yolo + "--fill 114").bytes ==
          Bytes{114, 114, 114, 114, 18, 18, 18, 18, 43, 43, 43, 43, 114, 114, 114, 114});
    CHECK(resized(rows, yolo + "--multiple 2").shape == Shape{2, 4});

    const auto shape = [&](const std::string& options) {
        return resized(five, "--geometry transformers --mode nearest " + options).shape;
    };
    CHECK(shape("--shortest-edge 8 --longest-edge 10") == Shape{4, 10});
    CHECK(shape("--multiple 4 --min-pixels 40") == Shape{4, 12});
    CHECK(shape("--max-pixels 3") == Shape{1, 2});
    CHECK(shape("--size 10x10 --fit least-change") == Shape{4, 10});
}

TEST_CASE_METHOD(Workspace, "a box has x first, and lies in the input") {
    const Bytes row{0, 200, 40, 160, 80, 120, 10, 250};
    CHECK(resized({CLRS_U8, {8, 1}, row}, "--size 1x2 --like pillow --box 0,2.5,1,6").bytes ==
          Bytes{110, 93});
    CHECK(resized({CLRS_U8, {1, 8}, row},
                  "--scale 1 --like opencv --mode nearest --box 2.25,0,5.25,1")
              .bytes == Bytes{40, 160, 80});
    const std::string command = "resize in.npy other.npy --size 2x1 ";
    check_refused(command + "--box 2,0,8.5,1", 1,
                  "x from 2 to 8.5, but it must run forwards within 0 to 8");
    check_refused(command + "--box 2,0,8,1 --crop 0:1,1:8", 1, "within 0 to 7");
    check_refused(command + "--box 2,0,6", 2, "X0,Y0,X1,Y1");
    check_refused(command + "--box 2,0,6,1 --align-corners", 2, "give only one");
}

TEST_CASE_METHOD(Workspace, "channels are filled, reordered and then normalised") {
    const Array result = resized({CLRS_U8, {1, 3, 1, 1}, {10, 20, 30}},
                                 "--size 3x1 --fit letterbox --fill 2,4,6 --channel-order bgr "
                                 "--mean 6,0,0 --std 2");
    CHECK(result.type == CLRS_F32);
    check_close(result, {1, 3, 1, 3}, {0, 12, 0, 2, 10, 2, 1, 5, 1});
    CHECK_THAT(run("resize in.npy out.npy --size 3x1 --fit letterbox --mean .485,.456,.406").err,
               Mentions("multiply them by 255"));
}

TEST_CASE_METHOD(Workspace, "types are kept, or converted as asked") {
    const std::int64_t label = 0x7fff0000ffff0001;
    const Array labels = array_of<std::int64_t>(CLRS_I64, {2}, {label, -1});
    CHECK(resized(labels, "--scale 2 --mode nearest").bytes ==
          array_of<std::int64_t>(CLRS_I64, {4}, {label, label, -1, -1}).bytes);

    const Array mask = resized({CLRS_U8, {2}, {1, 0}, true}, "--scale 2 --mode nearest");
    CHECK(mask.boolean);
    CHECK(mask.bytes == Bytes{1, 1, 0, 0});

    const Array signed_values = array_of<std::int16_t>(CLRS_I16, {2}, {0, -4});
    check_close(resized(signed_values, "--scale 2 --dtype float32"), {4}, {0, -1, -3, -4});
    CHECK(resized(signed_values, "--scale 2").bytes ==
          array_of<std::int16_t>(CLRS_I16, {4}, {0, -1, -3, -4}).bytes);
    CHECK(resized(floats({1}, {1}), "--scale 2 --dtype bf16").get<std::uint16_t>(1) == 0x3f80);

    CHECK(resized(array_of<double>(CLRS_F64, {2}, {0, 4}), "--scale 2").type == CLRS_F32);
    CHECK_THAT(run("resize in.npy out.npy --scale 2").err, Mentions("float64 is converted"));
}

TEST_CASE_METHOD(Workspace, "images give what buffers give") {
    for (const Shape& shape : {Shape{2, 5, 3, 7}, Shape{2, 5, 2, 3, 7}}) {
        for (const std::string layout : {"nchw", "nhwc"}) {
            const std::string options = "--scale 1.5 --mode nearest --layout " + layout;
            CHECK(resized(ramp(shape), options + " --storage image2d").bytes ==
                  resized(ramp(shape), options).bytes);
        }
    }
}

}  // namespace clresample::cli::test
