#ifdef _WIN32

#include "platform/platform.hpp"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shlwapi.h>
#include <sys/stat.h>

#include <cstdlib>
#include <random>
#include <system_error>

namespace clresample::platform {

namespace fs = std::filesystem;

constexpr const char* job_variable = "CLRESAMPLE_JOB_ARGUMENT";

void set_variable(const char* name, const std::string& value) {
    _wputenv_s(fs::path(name).c_str(), fs::u8path(value).c_str());
}

bool fits_pattern(const std::string& name, const std::string& pattern) {
    return PathMatchSpecW(fs::u8path(name).c_str(), fs::u8path(pattern).c_str());
}

// The fopen of msvcrt.dll has no "x".
std::FILE* create_new_file(const fs::path& path) {
    const int file =
        _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file >= 0 ? _fdopen(file, "wb") : nullptr;
}

fs::path make_temporary_folder(const std::string& prefix) {
    fs::path path;
    do {
        path = fs::temp_directory_path() / (prefix + std::to_string(std::random_device()()));
    } while (!fs::create_directory(path));
    return path;
}

int run_in_new_process(const Job&, const std::string& argument) {
    std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
    GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS);
    std::wstring command = GetCommandLineW();
    STARTUPINFOW silent{};
    silent.cb = sizeof silent;
    silent.dwFlags = STARTF_USESTDHANDLES;
    PROCESS_INFORMATION child{};

    set_variable(job_variable, argument);
    const bool started = CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, FALSE, 0,
                                        nullptr, nullptr, &silent, &child);
    const auto error = static_cast<int>(GetLastError());
    set_variable(job_variable, "");
    if (!started) {
        throw std::system_error(error, std::system_category(), "cannot start a process");
    }
    DWORD status = MAXDWORD;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status <= UCHAR_MAX ? static_cast<int>(status) : -1;
}

void exit_if_new_process(const Job& job) {
    if (const wchar_t* argument = _wgetenv(fs::path(job_variable).c_str())) {
        std::_Exit(job(fs::path(argument).u8string()));
    }
}

}  // namespace clresample::platform

#endif
