#include "workspace.hpp"

#include "files/disk.hpp"
#include "files/formats.hpp"
#include "messages.hpp"
#include "platform/temporary_folder.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <iterator>
#include <numeric>

namespace clresample::cli::test {
namespace {

namespace fs = std::filesystem;

const fs::path& root() {
    static const platform::TemporaryFolder folder("clresample-cli-");
    return folder.path();
}

std::string file_text(const fs::path& path) {
    const Bytes bytes = read_file(path.string());
    return {bytes.begin(), bytes.end()};
}

std::ptrdiff_t file_count() {
    return std::distance(fs::directory_iterator("."), fs::directory_iterator());
}

std::string command_line(const std::string& arguments, const std::string& before) {
    const fs::path program = fs::read_symlink("/proc/self/exe").parent_path() / CLI_FILE_NAME;
    return text("export CLRESAMPLE_CACHE_DIR=../cache; ", before, " ", program, " ", arguments,
                " 2>../err");
}

}  // namespace

Workspace::Workspace() : previous_(fs::current_path()) {
    fs::remove_all(root() / "work");
    fs::create_directory(root() / "work");
    fs::current_path(root() / "work");
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::current_path(previous_, ignored);
}

Outcome run(const std::string& arguments, const std::string& before) {
    const std::string command = command_line(arguments, before) + " >../out";
    // NOLINTNEXTLINE(bugprone-command-processor): the tests' own text, run as a user would run it
    const int status = std::system(command.c_str());
    REQUIRE(WIFEXITED(status));
    return {WEXITSTATUS(status), file_text("../out"), file_text("../err")};
}

pid_t start(const std::string& arguments, const std::string& before, int out) {
    const std::string command =
        command_line(arguments, before + " exec") + (out < 0 ? " >../out" : "");
    const pid_t child = fork();
    if (child == 0) {
        for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
            std::signal(number, SIG_DFL);
        }
        if (out >= 0) {
            dup2(out, STDOUT_FILENO);
        }
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(EXIT_FAILURE);
    }
    REQUIRE(child > 0);
    return child;
}

Array run_to(const std::string& output, const std::string& arguments) {
    fs::remove(output);
    const Outcome outcome = run(arguments);
    INFO(arguments << "\n" << outcome.err);
    REQUIRE(outcome.status == 0);
    return read_contents(output).array;
}

void check_refused(const std::string& arguments, int status, const std::string& cause,
                   const std::string& before) {
    INFO(arguments);
    const std::ptrdiff_t files_before = file_count();
    const Outcome outcome = run(arguments, before);
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.err, Mentions(cause));
    CHECK(outcome.out.empty());
    CHECK(file_count() == files_before);
}

void save_npy(const std::string& path, const Array& array) {
    write_contents(path, {Format::npy, array, {}});
}

Array floats(const Shape& shape, const Values& values) {
    REQUIRE(values.size() * sizeof(float) == byte_count(CLRS_F32, shape));
    return array_of(CLRS_F32, shape, values);
}

Array ramp(const Shape& shape) {
    Values values(byte_count(CLRS_U8, shape));
    std::iota(values.begin(), values.end(), 0.0F);
    return floats(shape, values);
}

Values values_of(const Array& array) {
    const Array converted = to_f32(array);
    Values values(converted.count());
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = converted.get<float>(i);
    }
    return values;
}

void check_close(const Array& array, const Shape& shape, const Values& expected) {
    REQUIRE(array.shape == shape);
    const Values values = values_of(array);
    REQUIRE(values.size() == expected.size());
    CAPTURE(values, expected);
    const auto close = [](float a, float b) { return std::abs(a - b) < 2e-5F; };
    CHECK(std::equal(values.begin(), values.end(), expected.begin(), close));
}

Bytes npy_file(const std::string& dictionary, const Bytes& data, int version) {
    std::string file = text("\x93NUMPY", static_cast<char>(version), '\0');
    for (int byte = 0; byte < (version == 1 ? 2 : 4); ++byte) {
        file += static_cast<char>(dictionary.size() >> (8 * byte));
    }
    file += dictionary + std::string(data.begin(), data.end());
    return {file.begin(), file.end()};
}

}  // namespace clresample::cli::test
