// All that the tools ask of the operating system beyond standard C++. Text is UTF-8, so a
// std::filesystem::path is made with u8path and read with u8string.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>

namespace clresample::platform {

// An empty value unsets it.
void set_variable(const char* name, const std::string& value);

// Whether `name` fits a pattern with * and ?, and except on Windows with [].
bool fits_pattern(const std::string& name, const std::string& pattern);

// Opens a file that does not exist yet for writing bytes. Null, with errno set, if it cannot.
std::FILE* create_new_file(const std::filesystem::path& path);

// Makes an empty folder with a new name among the user's temporary files.
std::filesystem::path make_temporary_folder(const std::string& prefix);

using Job = std::function<int(const std::string& argument)>;

// Returns what `job(argument)` returns in a process of its own, or -1 if that is killed. Windows
// cannot fork, so it runs this program again with the same command line, which must then lead to
// exit_if_new_process with the same job.
int run_in_new_process(const Job& job, const std::string& argument);
void exit_if_new_process(const Job& job);

}  // namespace clresample::platform
