#include "files/disk.hpp"
#include "workspace.hpp"

namespace clresample::cli::test {

TEST_CASE_METHOD(Workspace, "wrong usage exits with 2 and names the option") {
    const std::string resize = "resize in.npy out.npy ";
    check_refused("", 2, "give a command");
    check_refused("enlarge", 2, "enlarge");
    check_refused("cache", 2, "subcommand");
    check_refused("resize in.npy --scale 2", 2, "OUT");
    check_refused("resize in.npy out.gif --scale 2", 2, "out.gif");
    check_refused(resize, 2, "exactly one of");
    check_refused(resize + "--scale 2 --size 4x4", 2, "exactly one of");
    check_refused(resize + "--scale 2 --sharpen", 2, "--sharpen");
    for (const char* scale : {"0", "-1", "nan", "inf", "2x", "2,,2", "2,"}) {
        check_refused(resize + "--scale " + scale, 2, std::string("--scale '") + scale);
    }
    for (const char* size : {"4", "0x4", "4x", "4x4x4", "-4x4", "99999999999999999999x1"}) {
        check_refused(resize + "--size " + size, 2, std::string("--size '") + size);
    }
    check_refused(resize + "--scale 2 --mode sinc", 2, "lanczos");
    check_refused(resize + "--scale 2 --std 0", 2, "--std");
    check_refused(resize + "--scale 2 --crop 4:2", 2, "empty");
    check_refused(resize + "--scale 2 --round floor", 2, "--mode nearest");
    check_refused(resize + "--scale 2 --fit crop", 2, "--size");
    check_refused(resize + "--longest-edge 8", 2, "not-larger");
    check_refused(resize + "--shortest-edge 8 --size 4x4", 2, "--fit crop");
    check_refused(resize + "--shortest-edge 8 --fit crop", 2, "--size");
    check_refused(resize + "--shortest-edge 8 --scale 2", 2, "--scale");
    check_refused(resize + "--size 8x8 --multiple 4", 2, "--geometry");
    check_refused(resize + "--geometry transformers --size 8x8 --max-pixels 4", 2, "--max-pixels");
    check_refused(resize + "--scale 2 --fill 1", 2, "letterbox");
    check_refused(resize + "--scale 2 --align-corners --coords asymmetric", 2, "only one");
    check_refused(resize + "--scale 2 --mode area --coords asymmetric", 2, "half-pixel");
    check_refused("grid-sample in.npy g.npy out.npy --like opencv", 2, "use warp");
    check_refused("warp in.npy out.npy", 2, "--affine");
    check_refused("warp in.npy out.npy --affine 1,0,0", 2, "6 numbers");
    check_refused("warp in.npy out.npy --flow f.npy --forward", 2, "need --affine");
    check_refused("grid-sample in.npy g.npy out.npy --padding border --fill 1", 2, "zeros");
    check_refused("bench --overheads --cliffs", 2, "--cliffs");
    check_refused("cache import bundle --no-cache", 2, "--no-cache");
}

TEST_CASE_METHOD(Workspace, "help and the version go to stdout") {
    CHECK(run("--version").out == std::string("clresample ") + clrs_version() + "\n");
    const Outcome help = run("resize --help");
    CHECK(help.status == 0);
    CHECK_THAT(help.out, Mentions("--align-corners"));
}

TEST_CASE_METHOD(Workspace, "a report that cannot be written is a failure") {
    const Outcome full = run("--version", R"(full() { "$@" >/dev/full; }; full)");
    CHECK(full.status == 1);
    CHECK_THAT(full.err, Mentions("standard output"));
}

TEST_CASE_METHOD(Workspace, "a request that does not fit its files exits with 1") {
    save_npy("in.npy", ramp({1, 3, 4, 4}));
    save_npy("labels.npy", zeros(CLRS_I32, {1, 1, 4, 4}));
    save_npy("grid.npy", ramp({2, 4, 4, 2}));
    write_file("empty.npy", {});
    write_file("archive.npy", {'P', 'K', 3, 4});
    const std::string resize = "resize in.npy out.npy ";
    check_refused("resize absent.npy out.npy --scale 2", 1, "absent.npy: No such file");
    check_refused("resize /dev/null out.npy --scale 2", 1, "a pipe or a device");
    check_refused("resize empty.npy out.npy --scale 2", 1, "empty.npy is empty");
    check_refused("resize archive.npy out.npy --scale 2", 1, ".npz");
    check_refused("resize in.npy absent/out.npy --scale 2", 1, "folder absent");
    check_refused("resize in.npy out.png --scale 2", 1, "--dtype u8");
    check_refused("resize labels.npy out.npy --scale 2", 1, "--mode nearest");
    check_refused(resize + "--shape 2,2,2", 1, "(1, 3, 4, 4) as N,C,H,W");
    check_refused(resize + "--scale 2 --mean 1,2", 1, "2 values for 3 channels");
    check_refused(resize + "--scale 2 --crop 0:5,0:4", 1, "--crop 0:5");
    check_refused(resize + "--scale 2 --axes 4", 1, "axis 4");
    check_refused(resize + "--scale 2 --channel-order 3", 1, "channel 3");
    check_refused(resize + "--scale 2 --out-layout hw", 1, "3 channels");
    check_refused(resize + "--scale 2 --like tflite --mode lanczos", 1,
                  "tflite has no mode lanczos");
    check_refused(resize + "--size 900000x900000", 1, "too large");
    check_refused(resize + "--scale 2 --device abacus", 1, "abacus");
    check_refused("grid-sample in.npy grid.npy out.npy", 1,
                  "(2, 4, 4, 2), but in.npy is (1, 3, 4, 4)");
    check_refused("warp in.npy out.npy --affine 1,2,0,2,4,0 --forward", 1, "singular");
}

TEST_CASE_METHOD(Workspace, "a write that fails leaves the old file, and nothing else") {
    write_file("old.npy", {1, 2, 3});
    const std::string resize = "resize in.npy old.npy --scale 1000 --mode nearest";
    check_refused(resize, 1, "in.npy");
    CHECK(read_file("old.npy") == Bytes{1, 2, 3});

    // The limit is 8 MB: enough for the driver's own files, and half of the output.
    save_npy("in.npy", ramp({1, 1, 2, 2}));
    check_refused(resize, 1, "cannot write old.npy", "ulimit -f 16000;");
    CHECK(read_file("old.npy") == Bytes{1, 2, 3});
}

TEST_CASE_METHOD(Workspace, "replacing a file keeps its permissions and links to it") {
    namespace fs = std::filesystem;
    write_file("file", {1});
    fs::permissions("file", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("file", "link");
    write_file("link", {2});
    CHECK(fs::is_symlink("link"));
    CHECK(read_file("file") == Bytes{2});
    CHECK(fs::status("file").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

}  // namespace clresample::cli::test
