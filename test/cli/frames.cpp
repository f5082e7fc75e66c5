#include "files/disk.hpp"
#include "workspace.hpp"

namespace clresample::cli::test {

TEST_CASE_METHOD(Workspace, "a raw frame is a picture, and can be turned") {
    write_file("frame.yuv", {81, 81, 145, 145, 0, 0, 90, 240, 54, 34});
    const std::string frame = "resize frame.yuv out.npy --pixel-format nv12 --like opencv ";
    const std::string storage = GENERATE("", " --storage image2d");
    check_close(run_to("out.npy", frame + "--frame-size 4x1 --row-stride 6 --rotate 270" + storage),
                {1, 3, 4, 1}, {0, 0, 254, 254, 255, 255, 0, 0, 1, 1, 0, 0});
    check_refused(frame + "--frame-size 4x2", 1,
                  "has 10 bytes, and a frame of 4x2 with a row stride of 4 takes 12");
    check_refused(frame + "--frame-size 4x1 --row-stride 3", 1, "row stride is 3");
    check_refused(frame, 2, "--frame-size");
}

TEST_CASE_METHOD(Workspace, "an argmax is saved as labels") {
    save_npy("in.npy", floats({1, 3, 1, 2}, {4, 0, 0, 4, 3.25, 3.25}));
    const Array labels = run_to("out.npy", "resize in.npy out.npy --size 4x1 --argmax");
    CHECK(labels.type == CLRS_I32);
    check_close(labels, {1, 1, 1, 4}, {0, 2, 2, 1});
}

}  // namespace clresample::cli::test
