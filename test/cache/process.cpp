#include "cache/process.hpp"

#include "cache/variable.hpp"
#include "support/catch.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <deque>

Worker::Worker(const Scratch& scratch, const std::string& job, const Strings& variables) {
    static int started = 0;
    output_ = scratch.root / ("output-" + std::to_string(started++));
    start(job, scratch.folder, variables);
}

std::string Worker::output() {
    const int status = wait();
    std::string text = read_file(output_);
    INFO(text);
    REQUIRE(status == 0);
    return text;
}

#ifdef _WIN32

void Worker::start(const std::string& job, const fs::path& folder, const Strings& variables) {
    std::deque<Variable> inherited;
    for (const std::string& variable : variables) {
        const size_t equals = variable.find('=');
        inherited.emplace_back(variable.substr(0, equals), variable.substr(equals + 1));
    }
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    STARTUPINFOA streams{};
    streams.cb = sizeof streams;
    streams.dwFlags = STARTF_USESTDHANDLES;
    streams.hStdError = CreateFileW(output_.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inheritable,
                                    CREATE_NEW, 0, nullptr);
    // Windows looks beside this program first.
    std::string command = "cache_worker " + job + " \"" + folder.string() + '"';
    PROCESS_INFORMATION child{};
    REQUIRE(CreateProcessA(nullptr, command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                           &streams, &child));
    CloseHandle(streams.hStdError);
    CloseHandle(child.hThread);
    id_ = reinterpret_cast<intptr_t>(child.hProcess);
}

int Worker::wait() {
    const auto process = reinterpret_cast<HANDLE>(id_);
    DWORD status = MAXDWORD;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    return static_cast<int>(status);
}

bool Worker::kill() {
    constexpr int killed = 9;
    TerminateProcess(reinterpret_cast<HANDLE>(id_), killed);
    return wait() == killed;
}

#else

void Worker::start(const std::string& job, const fs::path& folder, const Strings& variables) {
    Strings command{"env"};
    command.insert(command.end(), variables.begin(), variables.end());
    const fs::path worker = fs::read_symlink("/proc/self/exe").replace_filename("cache_worker");
    command.insert(command.end(), {worker, job, folder});
    std::vector<char*> arguments;
    for (std::string& word : command) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, output_.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
    pid_t child = 0;
    const int error = posix_spawnp(&child, "env", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    REQUIRE(error == 0);
    id_ = child;
}

int Worker::wait() {
    int status = 0;
    REQUIRE(waitpid(id_, &status, 0) == id_);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

bool Worker::kill() {
    ::kill(id_, SIGKILL);
    return wait() == -SIGKILL;
}

#endif
