#include "commands/commands.hpp"
#include "device/open.hpp"
#include "device/queries.hpp"

namespace clresample::cli {

std::vector<DeviceReport> list_devices(const GlobalOptions& global) {
    GlobalOptions without_cache = global;
    without_cache.no_cache = true;
    const Runtime runtime = open_runtime(without_cache);

    std::vector<DeviceReport> reports;
    for (cl_device_id device : all_devices()) {
        reports.push_back(describe_device(device));
        reports.back().selected = device == runtime.device();
    }
    return reports;
}

}  // namespace clresample::cli
