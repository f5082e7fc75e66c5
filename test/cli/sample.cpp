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

TEST_CASE_METHOD(Workspace, "a perspective warp is in pixels, backward or forward") {
    save_npy("in.npy", floats({1, 5}, {10, 20, 30, 40, 50}));
    check_close(warped("--perspective 1,0,-4,0,1,0,1,0,-2 --fill 99"), {1, 5},
                {30, 40, 99, 99, 10});
    save_npy("m.npy", floats({3, 3}, {-1, 0, 2, 0, 1, 0, -0.5, 0, 0.5}));
    check_close(warped("--perspective m.npy --forward --fill 99"), {1, 5}, {30, 40, 99, 99, 10});
    check_refused("warp in.npy bad.npy --perspective 1,0,0,0,1,0", 2, "9 numbers");
    check_refused("warp in.npy bad.npy --perspective 1,0,0,0,1,0,1,1,0 --forward", 1, "singular");
}

TEST_CASE_METHOD(Workspace, "several matrices on one input make a batch") {
    save_npy("in.npy", floats({1, 4}, {10, 20, 30, 40}));
    check_close(warped("--affine 1,0,1,0,1,0,1,0,-1,0,1,0 --pixels --padding wrap"), {2, 1, 1, 4},
                {20, 30, 40, 10, 40, 10, 20, 30});
    save_npy("in.npy", ramp({3, 1, 1, 4}));
    check_refused("warp in.npy bad.npy --affine 1,0,1,0,1,0,1,0,-1,0,1,0", 1, "12 numbers");
}

TEST_CASE_METHOD(Workspace, "a warp antialiases, fills, reorders and normalises") {
    save_npy("in.npy", floats({1, 2, 1, 4}, {0, 0, 0, 8, 40, 0, 0, 0}));
    const std::string shrink = "--affine 4,0,1.5,0,1,0 --pixels --size 2x1 --antialias ";
    check_close(warped(shrink + "--fill 1,2 --channel-order 1,0 --mean 2,0 --std 4,0.5"),
                {1, 2, 1, 2}, {2, 0, 4, 2});
    check_refused("warp in.npy bad.npy --flow f.npy --antialias", 2, "need --affine");
}

TEST_CASE_METHOD(Workspace, "roi-align pools each box") {
    const auto pooled = [](const Values& boxes, const std::string& options) {
        save_npy("boxes.npy", floats({static_cast<std::int64_t>(boxes.size() / 5), 5}, boxes));
        return run_to("out.npy", "roi-align in.npy boxes.npy out.npy " + options);
    };
    Values squares = values_of(ramp({16}));
    for (float& value : squares) {
        value *= value;
    }
    save_npy("in.npy", floats({4, 4}, squares));
    check_close(
        pooled({0, 2, 2, 6, 6}, "--shape 2,2 --spatial-scale 0.5 --sampling-ratio 1 --aligned"),
        {1, 1, 2, 2}, {25, 36, 81, 100});
    check_close(pooled({0, 2, 2, 2, 2, 7, 0, 0, 4, 4}, "--shape 1,1 --sampling-ratio -1"),
                {2, 1, 1, 1}, {160.5, 0});
    check_close(pooled({}, "--shape 7,7"), {0, 1, 7, 7}, {});

    save_npy("in.npy", floats({1, 1, 4, 4}, Values(16, 8)));
    const std::string max = "--shape 1,1 --sampling-ratio 2 --aligned --pool max ";
    check_close(pooled({0, 0, 0, 4, 4}, max), {1, 1, 1, 1}, {8});
    check_close(pooled({0, 0, 0, 4, 4}, max + "--like onnxruntime"), {1, 1, 1, 1}, {2});

    check_refused("roi-align in.npy boxes.npy bad.npy", 2, "--shape");
    check_refused("roi-align in.npy in.npy bad.npy --shape 1,1", 1, "K,5");
}

}  // namespace clresample::cli::test
