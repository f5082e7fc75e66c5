#include "device/open.hpp"

#include "messages.hpp"

#include <string_view>

namespace clresample::cli {
namespace {

void show_warnings_and_winners(void* /*user*/, clrs_log_level level, const char* message) {
    if (level == CLRS_LOG_WARNING || std::string_view(message).rfind("tuned ", 0) == 0) {
        notice(message);
    }
}

}  // namespace

Runtime open_runtime(const GlobalOptions& options) {
    RuntimeOptions settings;
    settings.log = show_warnings_and_winners;
    if (!options.cache_dir.empty()) {
        settings.cache_dir = options.cache_dir.c_str();
    }
    if (options.no_cache) {
        settings.cache_disk_bytes = 0;
    }
    return Runtime::open(options.device, settings);
}

Runtime open_runtime_with_folder(const GlobalOptions& options) {
    Runtime runtime = open_runtime(options);
    if (runtime.cache_info().directory == nullptr) {
        fail("there is no usable cache folder: give --cache-dir");
    }
    return runtime;
}

}  // namespace clresample::cli
