// What a command found or did, and the two ways of printing it.
#pragma once

#include <clresample/clresample.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace clresample::cli {

struct FileReport {
    std::string path;
    Shape shape;  // of the array; a picture's is H, W, C
    std::string dtype;
    bool picture = false;
};

struct OperationReport {
    std::string device;
    std::vector<Plan::Kernel> kernels;
    std::uint64_t programs_compiled = 0;
    std::uint64_t programs_loaded = 0;
    FileReport output;
};

struct DeviceReport {
    std::string name;
    std::string type;
    std::string platform;
    std::string driver;
    std::uint64_t memory_bytes = 0;
    std::uint64_t image_width = 0;  // 0 without images
    std::uint64_t image_height = 0;
    bool selected = false;
};

struct CacheReport {
    std::string device;
    std::optional<std::string> directory;
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
    std::uint64_t rejected = 0;
};

struct VersionReport {
    std::string version;
};

struct ErrorReport {
    std::string message;
};

using Report = std::variant<FileReport, OperationReport, std::vector<DeviceReport>, CacheReport,
                            VersionReport, ErrorReport>;

std::string report_text(const Report& report);
std::string report_json(const Report& report);

}  // namespace clresample::cli
