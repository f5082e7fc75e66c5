#include "device/open.hpp"

#include "messages.hpp"

namespace clresample::cli {
namespace {

void show_warnings(void* /*user*/, clrs_log_level level, const char* message) {
    if (level == CLRS_LOG_WARNING) {
        notice(message);
    }
}

}  // namespace

Runtime open_runtime(const GlobalOptions& options) {
    RuntimeOptions settings;
    settings.log = show_warnings;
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
