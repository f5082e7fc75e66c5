#include "cache/settings.hpp"

#include "platform/system.hpp"

#include <filesystem>

namespace clrs {
namespace {

namespace fs = std::filesystem;

std::string choose_directory(const char* given) {
    if (given != nullptr && *given != '\0') {
        return given;
    }
    if (std::string named = environment_variable("CLRESAMPLE_CACHE_DIR"); !named.empty()) {
        return named;
    }
    const fs::path caches = user_cache_folder();
    return caches.empty() ? std::string() : (caches / "clresample").u8string();
}

}  // namespace

CacheSettings cache_settings(const clrs_runtime_options& options) {
    CacheSettings settings{
        {}, options.cache_memory_bytes, options.cache_disk_bytes, {options.log, options.log_user}};
    const std::string directory = choose_directory(options.cache_dir);
    if (settings.disk_bytes > 0 && !directory.empty()) {
        try {
            // The host may change its working directory later.
            settings.directory = fs::absolute(fs::u8path(directory)).u8string();
        } catch (const std::system_error& trouble) {
            settings.log.warn("cache folder ", directory, ": ", trouble.what());
        }
    }
    return settings;
}

}  // namespace clrs
