#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "support/catch.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <deque>
#include <random>
#include <thread>

using namespace clrs;

namespace {

using Strings = std::vector<std::string>;

// A running cache_worker, with `variables` added to its environment.
class Worker {
public:
    Worker(const Scratch& scratch, const std::string& job, const Strings& variables = {}) {
        static int started = 0;
        output_ = scratch.root / ("output-" + std::to_string(started++));
        Strings command{"env"};
        command.insert(command.end(), variables.begin(), variables.end());
        const fs::path worker = fs::read_symlink("/proc/self/exe").replace_filename("cache_worker");
        command.insert(command.end(), {worker, job, scratch.folder});
        std::vector<char*> arguments;
        for (std::string& word : command) {
            arguments.push_back(word.data());
        }
        arguments.push_back(nullptr);

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, output_.c_str(),
                                         O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
        const int error = posix_spawnp(&id_, "env", &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        REQUIRE(error == 0);
    }

    // Waits for it to succeed, and returns what it printed.
    std::string output() {
        const int status = wait();
        std::string text = read_file(output_);
        INFO(text);
        REQUIRE(status == 0);
        return text;
    }

    int fatal_signal() {
        const int status = wait();
        return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }

    void kill() const { ::kill(id_, SIGKILL); }

private:
    [[nodiscard]] int wait() const {
        int status = -1;
        waitpid(id_, &status, 0);
        return status;
    }

    pid_t id_ = 0;
    fs::path output_;
};

Strings without_driver_cache(const Scratch& scratch) {
    return {"POCL_KERNEL_CACHE=0", "POCL_CACHE_DIR=" + (scratch.root / "pocl").string(),
            "CUDA_CACHE_DISABLE=1"};
}

Strings outputs_of_eight(const Scratch& scratch, const Strings& variables) {
    std::deque<Worker> workers;
    for (int i = 0; i < 8; ++i) {
        workers.emplace_back(scratch, "run", variables);
    }
    Strings outputs;
    for (Worker& worker : workers) {
        outputs.push_back(worker.output());
    }
    return outputs;
}

bool runs_on_pocl() {
    const bool is_pocl = ramp::open_device()->identity().model.find("Portable Computing") == 0;
    if (!is_pocl) {
        WARN("this test concerns PoCL alone");
    }
    return is_pocl;
}

// What PoCL prints, under POCL_DEBUG=general, for each kernel that it compiles.
auto MentionsCompile() {
    return Mentions("Built a ");
}

std::string after_planning(const std::string& output) {
    return output.substr(output.find("planned\n"));
}

}  // namespace

TEST_CASE("eight processes race on an empty folder, and eight more compile nothing",
          "[processes]") {
    Scratch scratch;
    const Strings variables = GENERATE(false, true) ? without_driver_cache(scratch) : Strings{};
    for (const std::string& output : outputs_of_eight(scratch, variables)) {
        CHECK_THAT(output, Mentions(compiled_once) || Mentions(loaded_once));
    }
    CHECK(scratch.files().size() == 1);
    for (const std::string& output : outputs_of_eight(scratch, variables)) {
        CHECK_THAT(output, Mentions(loaded_once));
    }
}

TEST_CASE("PoCL compiles nothing after planning, and nothing at all in a second process",
          "[processes]") {
    if (!runs_on_pocl()) {
        return;
    }
    Scratch scratch;
    Strings variables = without_driver_cache(scratch);
    variables.emplace_back("POCL_DEBUG=general");

    const std::string first = Worker(scratch, "run", variables).output();
    CHECK_THAT(first, MentionsCompile());
    CHECK_THAT(after_planning(first), !MentionsCompile());
    CHECK_THAT(Worker(scratch, "run", variables).output(), !MentionsCompile());
    CHECK_THAT(Worker(scratch, "outlive", variables).output(), !MentionsCompile());
}

TEST_CASE("runtimes on two devices share a context and a folder", "[processes]") {
    if (!runs_on_pocl()) {
        return;
    }
    Scratch scratch;
    const Strings two_devices{"POCL_DEVICES=basic pthread", "CLRESAMPLE_TEST_DEVICE=portable"};
    CHECK_THAT(Worker(scratch, "two-devices", two_devices).output(),
               Mentions(concatenate(compiled_once, "; ", compiled_once)));
    CHECK_THAT(Worker(scratch, "two-devices", two_devices).output(),
               Mentions(concatenate(loaded_once, "; ", loaded_once)));
}

TEST_CASE("a process that dies in the middle of a write leaves no entry", "[processes]") {
    Scratch scratch;
    REQUIRE(Worker(scratch, "die-while-writing").fatal_signal() == SIGXFSZ);
    REQUIRE(scratch.files().size() == 1);
    CHECK(scratch.files()[0].extension() == ".clrs-tmp");
    CHECK(fs::file_size(scratch.files()[0]) == 100);

    CHECK_THAT(Worker(scratch, "run").output(), Mentions(compiled_once));
    CHECK_THAT(Worker(scratch, "run").output(), Mentions(loaded_once));
}

TEST_CASE("a writer killed at any moment leaves a whole entry, and readers never see a part",
          "[processes]") {
    Scratch scratch;
    Store reader(scratch.settings(0));
    const Key key = item("busy").entry->key;
    std::mt19937 random(5);
    for (int round = 0; round < 20; ++round) {
        reader.clear();
        Worker writer(scratch, "write-until-killed");
        for (int waited = 0; waited < 30'000 && !reader.find(key); ++waited) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        for (auto reads = random() % 20; reads > 0; --reads) {
            CHECK(reader.find(key).has_value());
        }
        writer.kill();
        CHECK(writer.fatal_signal() == SIGKILL);
        REQUIRE(reader.find(key).has_value());
    }
    CHECK(scratch.warnings.text().empty());
    CHECK(Session(scratch.settings()).gets_right_result());
}
