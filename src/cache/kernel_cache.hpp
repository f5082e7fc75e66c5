#pragma once

#include "cache/store.hpp"
#include "device/program.hpp"

#include <unordered_set>

namespace clrs {

Key program_key(const DeviceIdentity& device, const ProgramSpec& spec);
Key tuning_key(const DeviceIdentity& device, const std::string& name);

// Programs and tuning results for one device. Every call is thread-safe.
class KernelCache {
public:
    KernelCache(std::shared_ptr<Device> device, CacheSettings settings)
        : device_(std::move(device)), store_(std::move(settings)) {}

    // Throws a Refusal if the device cannot run it, and remembers that. One that may pass is tried
    // again if the caller `insists`.
    std::shared_ptr<const Program> program(const ProgramSpec& spec, bool insists = false);

    // The same, but null where that would compile. It never waits for another thread's compile.
    std::shared_ptr<const Program> compiled_program(const ProgramSpec& spec);

    // Grows when a tuned program has been compiled.
    uint64_t tuned_programs_added() const { return tuned_programs_added_; }

    // Small records that outlive changes of kernel and driver.
    std::optional<std::string> tuning(const std::string& key);
    void store_tuning(const std::string& key, const std::string& value);

    std::string export_bundle() const { return store_.export_bundle(); }
    void import_bundle(std::string_view bytes);

    const Log& log() const { return store_.log(); }
    bool keeps_nothing() const { return store_.keeps_nothing(); }
    clrs_cache_info info() const;
    void clear() { store_.clear(); }

private:
    // Shared by the threads that want one program: the first builds it while the others wait.
    struct Build {
        std::mutex mutex;
        std::optional<Cached> result;
    };

    std::shared_ptr<Build> join_build(const Key& key);
    Cached build_once(const Key& key, const ProgramSpec& spec, bool insists);
    std::optional<Cached> load(const Key& key, const ProgramSpec& spec);
    Cached compile(const Key& key, const ProgramSpec& spec);
    std::string binary_of(const Program& program) const;

    const std::shared_ptr<Device> device_;
    Store store_;

    std::mutex builds_mutex_;
    std::map<Key, std::weak_ptr<Build>> builds_;

    std::mutex tuning_mutex_;
    std::unordered_set<std::string> untuned_;

    std::atomic<uint64_t> compiled_{0};
    std::atomic<uint64_t> loaded_{0};
    std::atomic<uint64_t> tuned_programs_added_{0};
    std::atomic<uint64_t> compile_microseconds_{0};
};

}  // namespace clrs
