#include "cache/kernel_cache.hpp"

namespace clrs {

KernelCache::KernelCache(std::shared_ptr<Device> device, Log log)
    : device_(std::move(device)), log_(log) {}

std::shared_ptr<const Program> KernelCache::program(const ProgramSpec& spec) {
    const std::string key = spec.kernel + '\n' + spec.options;
    const std::lock_guard lock(mutex_);
    if (programs_.count(key) == 0) {
        programs_.emplace(key, Program::compile(*device_, spec, log_));
    }
    return programs_.at(key);
}

std::optional<std::string> KernelCache::tuning(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = tunings_.find(key);
    return found == tunings_.end() ? std::nullopt : std::optional(found->second);
}

void KernelCache::store_tuning(const std::string& key, const std::string& value) {
    const std::lock_guard lock(mutex_);
    tunings_[key] = value;
}

clrs_cache_info KernelCache::info() {
    const std::lock_guard lock(mutex_);
    clrs_cache_info result{};
    result.compiled = programs_.size();
    result.memory_entries = programs_.size() + tunings_.size();
    return result;
}

}  // namespace clrs
