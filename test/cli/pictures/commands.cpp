#include "../workspace.hpp"
#include "files/formats.hpp"

namespace clresample::cli::test {
namespace {

Array resized_picture(const Array& pixels, const std::string& output, const std::string& options) {
    write_contents("in.PNG", {Format::png, pixels, {}});
    return run_to(output, "resize in.PNG " + output + " " + options);
}

}  // namespace

TEST_CASE_METHOD(Workspace, "a picture is antialiased unless --mode or --like is given") {
    const Array spot{CLRS_U8, {1, 3, 1}, {0, 210, 0}};
    CHECK(resized_picture(spot, "out.png", "--size 1x1").bytes == Bytes{90});
    CHECK(resized_picture(spot, "out.png", "--size 1x1 --mode linear").bytes == Bytes{210});
    CHECK(resized_picture(spot, "out.png", "--size 1x1 --like exact").bytes == Bytes{210});
}

TEST_CASE_METHOD(Workspace, "a picture becomes a model's input") {
    const Array pixels{CLRS_U8, {1, 2, 3}, {1, 2, 3, 4, 5, 6}};
    const std::string same = "--scale 1 --mode nearest ";
    check_close(resized_picture(pixels, "out.npy", same), {1, 3, 1, 2}, {1, 4, 2, 5, 3, 6});
    check_close(resized_picture(pixels, "out.npy", same + "--layout nhwc"), {1, 1, 2, 3},
                {1, 2, 3, 4, 5, 6});
    check_close(resized_picture({CLRS_U8, {1, 1, 1}, {8}}, "out.npy",
                                same + "--channel-order rgb --std 1,2,4"),
                {1, 3, 1, 1}, {8, 4, 2});
}

TEST_CASE_METHOD(Workspace, "transparent pixels lend no colour, and faint ones keep theirs") {
    const Array edge{CLRS_U8, {1, 2, 4}, {201, 99, 13, 4, 0, 255, 0, 0}};
    CHECK(resized_picture(edge, "out.png", "--size 1x1").bytes == Bytes{201, 99, 13, 2});
    CHECK(run_to("out.png", "warp in.PNG out.png --affine 1,0,0.25,0,1,0 --pixels --size 1x1")
              .bytes == Bytes{201, 99, 13, 3});
    check_close(run_to("out.npy",
                       "warp in.PNG out.npy --affine 1,0,0.25,0,1,0,1,0,9,0,1,0 --pixels "
                       "--size 1x1 --fill 7,8,9 --channel-order 3,2"),
                {2, 2, 1, 1}, {3, 13, 255, 9});
    CHECK(resized_picture(edge, "out.png", "--scale 1 --mode nearest").bytes == edge.bytes);
    CHECK(resized_picture({CLRS_U8, {1, 1, 2}, {50, 100}}, "out.png",
                          "--size 3x1 --fit letterbox --fill 7")
              .bytes == Bytes{7, 255, 50, 100, 7, 255});
}

TEST_CASE_METHOD(Workspace, "a PNG keeps 16 bits, and a JPEG gets 8 on white") {
    const Array deep = array_of<std::uint16_t>(CLRS_U16, {1, 1, 2}, {0x0102, 0x3333});
    const std::string same = "--scale 1 --mode nearest";
    CHECK(resized_picture(deep, "out.png", same).bytes == deep.bytes);
    CHECK(resized_picture(deep, "out.JPEG", same + " --quality 100").bytes == Bytes{204});
}

TEST_CASE_METHOD(Workspace, "a colour profile goes with the pixels") {
    const Bytes profile(300, 7);
    write_contents("in.jpg", {Format::jpeg, zeros(CLRS_U8, {1, 2, 3}), profile});
    run_to("out.jpg", "resize in.jpg out.jpg --scale 1 --mode nearest");
    CHECK(read_contents("out.jpg").colour_profile == profile);
    run_to("grey.jpg", "resize in.jpg grey.jpg --scale 1 --mode nearest --channel-order 1");
    CHECK(read_contents("grey.jpg").colour_profile.empty());
    // These bytes are no valid profile, which must not stop a PNG from being written.
    CHECK(run("resize in.jpg out.png --scale 1 --mode nearest").status == 0);
}

TEST_CASE_METHOD(Workspace, "the chart's colour bars run from white to black") {
    const Array chart = run_to("chart.png", "chart chart.png");
    REQUIRE(chart.shape == Shape{192, 256, 3});
    const auto bars = chart.bytes.begin() + 140L * 256 * 3;
    CHECK(Bytes(bars + 31L * 3, bars + 33L * 3) == Bytes{255, 255, 255, 255, 255, 0});
    CHECK(Bytes(bars + 223L * 3, bars + 225L * 3) == Bytes{0, 0, 255, 0, 0, 0});
}

}  // namespace clresample::cli::test
