#include "workspace.hpp"

namespace clresample::cli::test {
namespace {

Array sampled(const Array& grid, const std::string& options = "") {
    save_npy("grid.npy", grid);
    return run_to("out.npy", "grid-sample in.npy grid.npy out.npy " + options);
}

Array warped(const std::string& options) {
    return run_to("out.npy", "warp in.npy out.npy " + options);
}

}  // namespace

TEST_CASE_METHOD(Workspace, "grid-sample follows its mode, padding and framework") {
    save_npy("in.npy", floats({1, 1, 1, 4}, {10, 20, 30, 40}));
    const auto check = [](float x, const std::string& options, float expected) {
        INFO(options);
        check_close(sampled(floats({1, 1, 1, 2}, {x, 0}), options), {1, 1, 1, 1}, {expected});
    };
    check(-1, "", 5);
    check(-1, "--storage image2d", 5);
    check(-1, "--fill 2", 6);
    check(-1, "--align-corners", 10);
    check(-1.1F, "--mode bicubic --padding border", 9.5275F);
    check(-1.5, "--mode nearest --padding reflection --like torch", 10);
    check(-1.5, "--mode nearest --padding reflection --like onnxruntime", 20);
}

TEST_CASE_METHOD(Workspace, "one float64 grid serves a batch of volumes") {
    save_npy("in.npy", ramp({2, 1, 2, 2, 2}));
    check_close(sampled(array_of<double>(CLRS_F64, {1, 1, 1, 1, 3}, {0.5, -0.5, 0})),
                {2, 1, 1, 1, 1}, {3, 11});
}

TEST_CASE_METHOD(Workspace, "an affine warp is normalised or in pixels, backward or forward") {
    save_npy("in.npy", floats({1, 1, 2, 2}, {1, 2, 3, 4}));
    const Shape same{1, 1, 2, 2};
    check_close(warped("--affine -1,0,0,0,1,0"), same, {2, 1, 4, 3});
    check_close(warped("--affine '[[1, 0, 1], [0, 1, 0]]' --pixels"), same, {2, 0, 4, 0});
    check_close(warped("--affine 0,-1,1,1,0,0 --pixels --forward"), same, {3, 1, 4, 2});
    check_close(warped("--affine 2,0,0,0,1,0 --pixels --forward --size 3x1"), {1, 1, 1, 3},
                {1, 1.5, 2});
}

TEST_CASE_METHOD(Workspace, "each volume of a batch can have its own matrix") {
    save_npy("in.npy", ramp({2, 1, 2, 1, 1}));
    save_npy("theta.npy", floats({2, 3, 4}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1,  0,
                                             1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0}));
    check_close(warped("--affine theta.npy"), {2, 1, 2, 1, 1}, {0, 1, 3, 2});
}

TEST_CASE_METHOD(Workspace, "a flow is in pixels, and lacks a batch axis if the input does") {
    save_npy("in.npy", floats({1, 2}, {10, 20}));
    save_npy("flow.npy", floats({1, 2, 2}, {0.5, 0, -1, 0}));
    check_close(warped("--flow flow.npy"), {1, 2}, {15, 10});
}

}  // namespace clresample::cli::test
