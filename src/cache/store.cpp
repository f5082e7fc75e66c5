#include "cache/store.hpp"

#include "cache/bundle.hpp"

#include <algorithm>

namespace clrs {
namespace {

// A driver need not hand over a binary.
bool is_storable(const Entry& entry) {
    return entry.kind != EntryKind::binary || !entry.payload.empty();
}

}  // namespace

std::optional<Cached> Store::find(const Key& key) {
    if (std::optional<Cached> item = memory_.find(key)) {
        return item;
    }
    if (std::optional<Entry> entry = disk_.find(key)) {
        Cached item{std::make_shared<Entry>(std::move(*entry)), nullptr};
        memory_.put(item);
        return item;
    }
    return std::nullopt;
}

void Store::put(const Cached& item) {
    remove_stale_revisions(item.entry->key);
    memory_.put(item);
    if (is_storable(*item.entry)) {
        disk_.put(*item.entry);
        disk_.trim();
    }
}

void Store::remove_stale_revisions(const Key& key) {
    std::unique_lock lock(swept_mutex_);
    const bool sweeps = !key.source.empty() && swept_kernels_.insert(key.kernel()).second;
    lock.unlock();
    std::set<std::string> names = disk_.remove_outdated(key, sweeps);
    for (const Key& removed : memory_.remove_outdated(key)) {
        names.insert(file_name(removed));
    }
    for (const std::string& name : names) {
        ++tally_.stale;
        log().info("cache entry ", name, " is replaced: its kernel or driver has changed");
    }
}

std::string Store::export_bundle() const {
    std::vector<Entry> entries = memory_.entries();
    const auto unstorable = [](const Entry& entry) { return !is_storable(entry); };
    entries.erase(std::remove_if(entries.begin(), entries.end(), unstorable), entries.end());
    for (Entry& entry : disk_.entries()) {
        entries.push_back(std::move(entry));
    }
    // Of two copies, the one from memory comes first and stays.
    const auto by_key = [](const Entry& a, const Entry& b) { return a.key < b.key; };
    const auto same_key = [](const Entry& a, const Entry& b) { return a.key == b.key; };
    std::stable_sort(entries.begin(), entries.end(), by_key);
    entries.erase(std::unique(entries.begin(), entries.end(), same_key), entries.end());
    return write_bundle(entries);
}

void Store::import_bundle(std::string_view bytes, const DeviceIdentity& device) {
    BundleContents contents = read_bundle(bytes);
    if (contents.damaged > 0) {
        tally_.rejected += contents.damaged;
        log().warn("the bundle is damaged: ", contents.damaged, " or more entries are not used");
    }
    if (keeps_nothing()) {
        log().warn("the bundle is not used: the cache has neither memory nor a folder");
        return;
    }
    size_t adopted = 0;
    for (Entry& entry : contents.entries) {
        if (entry.key.model != device.model && entry.key.model != device.tuned_model()) {
            continue;
        }
        if (entry.key.driver.empty() || entry.key.driver == device.driver) {
            adopt(std::move(entry));
            ++adopted;
        } else {
            ++tally_.stale;
        }
    }
    disk_.trim();
    const std::lock_guard lock(swept_mutex_);
    swept_kernels_.clear();
    log().info(adopted, " of the bundle's ", contents.entries.size(),
               " entries are for this device and driver");
}

// Other revisions stay: only a request for the program tells which source is the current one.
void Store::adopt(Entry entry) {
    disk_.put(entry);
    const std::optional<Cached> held = memory_.find(entry.key);
    if (!held || !held->program) {
        memory_.put({std::make_shared<Entry>(std::move(entry)), nullptr});
    }
}

clrs_cache_info Store::info() const {
    const Usage in_memory = memory_.usage();
    const Usage on_disk = disk_.usage();
    clrs_cache_info result{};
    result.rejected = tally_.rejected;
    result.stale = tally_.stale;
    result.evicted = tally_.evicted;
    result.memory_entries = in_memory.entries;
    result.memory_bytes = in_memory.bytes;
    result.disk_entries = on_disk.entries;
    result.disk_bytes = on_disk.bytes;
    result.directory = settings_.directory.empty() ? nullptr : settings_.directory.c_str();
    return result;
}

void Store::clear() {
    memory_.clear();
    disk_.clear();
}

}  // namespace clrs
