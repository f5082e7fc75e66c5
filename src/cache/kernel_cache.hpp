#pragma once

#include "device/program.hpp"

#include <map>
#include <optional>

namespace clrs {

// Programs and tuning results for one device. Every call is thread-safe.
class KernelCache {
public:
    KernelCache(std::shared_ptr<Device> device, Log log);

    // Throws ResourcesExceeded if the device cannot run it at this group size.
    std::shared_ptr<const Program> program(const ProgramSpec& spec);

    std::optional<std::string> tuning(const std::string& key);
    void store_tuning(const std::string& key, const std::string& value);

    clrs_cache_info info();

private:
    std::shared_ptr<Device> device_;
    Log log_;
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const Program>> programs_;
    std::map<std::string, std::string> tunings_;
};

}  // namespace clrs
