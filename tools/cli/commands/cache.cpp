#include "commands/commands.hpp"
#include "device/open.hpp"
#include "device/queries.hpp"
#include "files/disk.hpp"
#include "messages.hpp"

namespace clresample::cli {
namespace {

CacheReport cache_report(const Runtime& runtime) {
    const clrs_cache_info info = runtime.cache_info();
    CacheReport report{
        device_name(runtime.device()), {}, info.disk_entries, info.disk_bytes, info.rejected};
    if (info.directory != nullptr) {
        report.directory = info.directory;
    }
    return report;
}

}  // namespace

CacheReport inspect_cache(const GlobalOptions& global) {
    return cache_report(open_runtime(global));
}

CacheReport clear_cache(const GlobalOptions& global) {
    const Runtime runtime = open_runtime(global);
    runtime.clear_cache();
    return cache_report(runtime);
}

CacheReport export_cache(const GlobalOptions& global, const std::string& path) {
    const Runtime runtime = open_runtime_with_folder(global);
    write_file(path, runtime.export_cache());
    return cache_report(runtime);
}

CacheReport import_cache(const GlobalOptions& global, const std::string& path) {
    const Bytes bundle = read_file(path);
    const Runtime runtime = open_runtime_with_folder(global);
    try {
        runtime.import_cache(bundle.data(), bundle.size());
    } catch (const Error& error) {
        fail(path, ": ", error.what());
    }
    return cache_report(runtime);
}

}  // namespace clresample::cli
