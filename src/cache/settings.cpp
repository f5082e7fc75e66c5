#include "cache/settings.hpp"

#include <cstdlib>
#include <filesystem>

namespace clrs {
namespace {

namespace fs = std::filesystem;

#ifdef __APPLE__
constexpr const char* caches_in_home = "Library/Caches";
#else
constexpr const char* caches_in_home = ".cache";
#endif

fs::path path_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

fs::path choose_directory(const char* given) {
    if (fs::path path = path_or_empty(given); !path.empty()) {
        return path;
    }
    if (fs::path path = path_or_empty(std::getenv("CLRESAMPLE_CACHE_DIR")); !path.empty()) {
        return path;
    }
    if (const fs::path caches = path_or_empty(std::getenv("XDG_CACHE_HOME"));
        caches.is_absolute()) {
        return caches / "clresample";
    }
    if (const fs::path home = path_or_empty(std::getenv("HOME")); home.is_absolute()) {
        return home / caches_in_home / "clresample";
    }
    return {};
}

}  // namespace

CacheSettings cache_settings(const clrs_runtime_options& options) {
    CacheSettings settings{
        {}, options.cache_memory_bytes, options.cache_disk_bytes, {options.log, options.log_user}};
    const fs::path directory = choose_directory(options.cache_dir);
    if (settings.disk_bytes > 0 && !directory.empty()) {
        // The host may change its working directory later.
        std::error_code error;
        settings.directory = fs::absolute(directory, error).string();
        if (error) {
            settings.log.warn("cache folder ", directory.string(), ": ", error.message());
        }
    }
    return settings;
}

}  // namespace clrs
