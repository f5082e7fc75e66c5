// nlohmann-json is slow to compile, so only this file includes it.
#include "report.hpp"

#include "bench/programs.hpp"

#include <nlohmann/json.hpp>

namespace clresample::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const FileReport& file) {
    return {{"output", file.path}, {"shape", file.shape}, {"dtype", file.dtype}};
}

Json describe(const OperationReport& operation) {
    Json kernels = Json::array();
    for (const Plan::Kernel& kernel : operation.kernels) {
        kernels.push_back({{"name", kernel.name},
                           {"options", kernel.options},
                           {"tier", bench::tier_name(kernel.tier)}});
    }
    Json object = describe(operation.output);
    object["device"] = operation.device;
    object["kernels"] = kernels;
    object["programs_compiled"] = operation.programs_compiled;
    object["programs_loaded"] = operation.programs_loaded;
    return object;
}

Json describe(const std::vector<DeviceReport>& devices) {
    Json list = Json::array();
    for (const DeviceReport& device : devices) {
        list.push_back({{"index", list.size()},
                        {"name", device.name},
                        {"type", device.type},
                        {"platform", device.platform},
                        {"driver", device.driver},
                        {"memory_bytes", device.memory_bytes},
                        {"image_width", device.image_width},
                        {"image_height", device.image_height},
                        {"selected", device.selected}});
    }
    return {{"devices", list}};
}

Json describe(const CacheReport& cache) {
    return {{"device", cache.device},
            {"directory", cache.directory ? Json(*cache.directory) : Json()},
            {"entries", cache.entries},
            {"bytes", cache.bytes},
            {"rejected", cache.rejected}};
}

Json describe(const VersionReport& version) {
    return {{"version", version.version}};
}

Json describe(const ErrorReport& error) {
    return {{"error", error.message}};
}

}  // namespace

std::string report_json(const Report& report) {
    const Json object = std::visit([](const auto& content) { return describe(content); }, report);
    // A file's name need not be UTF-8.
    return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace clresample::cli
