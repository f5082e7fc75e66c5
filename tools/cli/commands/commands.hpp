#pragma once

#include "options.hpp"
#include "report.hpp"

namespace clresample::cli {

OperationReport resize_file(const GlobalOptions& global, const ResizeOptions& options);
OperationReport sample_file(const GlobalOptions& global, const SampleOptions& options);
FileReport draw_chart(const std::string& path);

std::vector<DeviceReport> list_devices(const GlobalOptions& global);

// Each reports the cache as it leaves it.
CacheReport inspect_cache(const GlobalOptions& global);
CacheReport clear_cache(const GlobalOptions& global);
CacheReport export_cache(const GlobalOptions& global, const std::string& path);
CacheReport import_cache(const GlobalOptions& global, const std::string& path);

}  // namespace clresample::cli
