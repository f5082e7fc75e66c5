#ifndef _WIN32

#include "platform/platform.hpp"

#include "platform/signals.hpp"

#include <fnmatch.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace clresample::platform {

void set_variable(const char* name, const std::string& value) {
    value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
}

bool fits_pattern(const std::string& name, const std::string& pattern) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

std::FILE* create_new_file(const std::filesystem::path& path) {
    return std::fopen(path.c_str(), "wbx");
}

std::filesystem::path make_temporary_folder(const std::string& prefix) {
    std::string path = std::filesystem::temp_directory_path() / (prefix + "XXXXXX");
    if (mkdtemp(path.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot create " + path);
    }
    return path;
}

int run_in_new_process(const Job& job, const std::string& argument) {
    const pid_t child = fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    if (child == 0) {
        HeldSignals::release();
        _exit(job(argument));
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

// A forked process never comes this way.
void exit_if_new_process(const Job&) {}

}  // namespace clresample::platform

#endif
