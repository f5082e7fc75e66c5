#pragma once

#include "cache/disk_store.hpp"
#include "cache/memory_store.hpp"
#include "device/identity.hpp"

namespace clrs {

// The memory in front of the disk, and bundles in and out of both. It makes no OpenCL call.
class Store {
public:
    explicit Store(CacheSettings settings)
        : settings_(std::move(settings)),
          memory_(settings_.memory_bytes, tally_),
          disk_(settings_, tally_) {}

    [[nodiscard]] const Log& log() const { return settings_.log; }
    [[nodiscard]] bool keeps_nothing() const {
        return settings_.memory_bytes == 0 && settings_.directory.empty();
    }

    std::optional<Cached> find_in_memory(const Key& key) { return memory_.find(key); }
    std::optional<Cached> find(const Key& key);

    void put_in_memory(const Cached& item) { memory_.put(item); }

    // Takes the place of every entry that it outdates.
    void put(const Cached& item);

    void count_rejected() { ++tally_.rejected; }

    std::string export_bundle() const;
    void import_bundle(std::string_view bytes, const DeviceIdentity& device);

    // All but what concerns building programs.
    clrs_cache_info info() const;
    void clear();

private:
    void remove_stale_revisions(const Key& key);
    void adopt(Entry entry);

    const CacheSettings settings_;
    Tally tally_;
    MemoryStore memory_;
    DiskStore disk_;

    // Reading the whole folder once for each kernel costs little beside a compile.
    std::mutex swept_mutex_;
    std::set<std::string> swept_kernels_;
};

}  // namespace clrs
