#include "messages.hpp"
#include "report.hpp"

namespace clresample::cli {
namespace {

constexpr std::uint64_t mebibyte = 1U << 20U;

std::string describe(const FileReport& file) {
    const std::string size =
        file.picture ? text(file.shape[1], "x", file.shape[0]) : shape_text(file.shape);
    return text(file.path, ": ", size, " ", file.dtype);
}

std::string describe(const OperationReport& operation) {
    return text(describe(operation.output), ", on ", operation.device);
}

std::string describe(const DeviceReport& device) {
    const std::string images =
        device.image_width == 0 ? "no images"
                                : text("images to ", device.image_width, "x", device.image_height);
    return text(device.name, device.selected ? " (selected)" : "", "\n   ", device.type, ", ",
                device.platform, " ", device.driver, ", ", device.memory_bytes / mebibyte, " MiB, ",
                images);
}

std::string describe(const std::vector<DeviceReport>& devices) {
    std::string lines;
    for (std::size_t i = 0; i < devices.size(); ++i) {
        lines += text(i == 0 ? "" : "\n", i, ": ", describe(devices[i]));
    }
    return lines;
}

std::string describe(const CacheReport& cache) {
    return text("device:    ", cache.device, "\ndirectory: ", cache.directory.value_or("none"),
                "\nentries:   ", cache.entries, "\nbytes:     ", cache.bytes);
}

std::string describe(const VersionReport& version) {
    return "clresample " + version.version;
}

std::string describe(const ErrorReport& error) {
    return "clresample: error: " + error.message;
}

}  // namespace

std::string report_text(const Report& report) {
    return std::visit([](const auto& content) { return describe(content); }, report);
}

}  // namespace clresample::cli
