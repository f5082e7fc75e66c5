// What becomes of the output file when something is in the way, or the program is stopped.
#include "files/disk.hpp"
#include "workspace.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

namespace clresample::cli::test {
namespace {

namespace fs = std::filesystem;

bool has_hidden_file() {
    return std::any_of(fs::directory_iterator("."), {}, [](const fs::directory_entry& entry) {
        return entry.path().filename().string().front() == '.';
    });
}

// Sends the signal as soon as the temporary file appears, and returns the status of waitpid.
int signal_while_writing(int number, const std::string& before = "") {
    const pid_t child = start("resize in.npy old.npy --scale 2000 --mode nearest", before);
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (has_hidden_file()) {
            kill(child, number);
            waitpid(child, &status, 0);
            break;
        }
        usleep(500);
    }
    return status;
}

}  // namespace

TEST_CASE_METHOD(Workspace, "a signal leaves the old file, and nothing else") {
    const int number = GENERATE(SIGINT, SIGTERM, SIGHUP);
    save_npy("in.npy", ramp({1, 1, 2, 2}));
    int status = 0;
    bool in_time = false;
    // On a busy machine the program may finish first.
    for (int attempt = 0; attempt < 20 && !in_time; ++attempt) {
        write_file("old.npy", {1, 2, 3});
        status = signal_while_writing(number);
        CHECK_FALSE(has_hidden_file());
        in_time = fs::file_size("old.npy") == 3;
    }
    REQUIRE(in_time);
    REQUIRE(WIFSIGNALED(status));
    CHECK(WTERMSIG(status) == number);
}

TEST_CASE_METHOD(Workspace, "a signal that is ignored, as under nohup, stops nothing") {
    save_npy("in.npy", ramp({1, 1, 2, 2}));
    CHECK(signal_while_writing(SIGHUP, "trap '' HUP;") == 0);
    CHECK(fs::file_size("old.npy") > 64'000'000);
}

TEST_CASE_METHOD(Workspace,
                 "a file that is in place is a success, though no one reads the report") {
    save_npy("in.npy", ramp({1, 1, 2, 2}));
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    close(ends[0]);
    int status = -1;
    waitpid(start("resize in.npy out.npy --scale 2 --mode nearest", "", ends[1]), &status, 0);
    close(ends[1]);
    CHECK(status == 0);
    CHECK(fs::exists("out.npy"));
}

TEST_CASE_METHOD(Workspace, "a read-only output and a link to nothing are refused") {
    save_npy("in.npy", ramp({1, 1, 2, 2}));
    write_file("old.png", {1, 2, 3});
    fs::permissions("old.png", fs::perms::owner_read);
    fs::create_symlink("old.png", "link.png");
    fs::create_symlink("absent.png", "dangling.png");
    fs::create_symlink("loop.png", "loop.png");
    for (const std::string command : {"chart ", "cache export ", "resize --scale 2 in.npy "}) {
        check_refused(command + "old.png", 1, "cannot write old.png: it is read-only");
        check_refused(command + "dangling.png", 1, "it is a link to absent.png");
    }
    check_refused("chart link.png", 1, "it is read-only");
    check_refused("chart loop.png", 1, "it is a link to loop.png");
    CHECK(read_file("old.png") == Bytes{1, 2, 3});
    CHECK(fs::is_symlink("dangling.png"));
}

}  // namespace clresample::cli::test
