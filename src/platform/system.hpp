// With folder.hpp, all that the library asks of the operating system. Text is UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace clrs {

// Empty if it is not set.
std::string environment_variable(const char* name);

// Where programs keep this user's caches: an absolute path, or empty.
std::filesystem::path user_cache_folder();

// The libraries that may hold OpenCL, in the order in which to try them.
std::vector<std::string> opencl_library_names();

// Throws std::runtime_error, which names the library and the cause. It stays open for good,
// because drivers leave threads running.
void* open_library(const std::string& name);

// Null if the library lacks it.
void* find_symbol(void* library, const char* name);

// From the first call of `watch_for_forks`, `is_forked` is true in every child that fork() makes.
void watch_for_forks();
bool is_forked();

}  // namespace clrs
