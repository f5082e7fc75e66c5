#pragma once

#include "cache/entry.hpp"
#include "cache/tally.hpp"

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace clrs {

class Program;

struct Cached {
    std::shared_ptr<const Entry> entry;
    std::shared_ptr<const Program> program;  // null until a binary has been loaded
};

// Bounded by the entries' stored size, least recently used out first. Every call is thread-safe.
class MemoryStore {
public:
    MemoryStore(uint64_t most_bytes, Tally& tally) : most_bytes_(most_bytes), tally_(tally) {}

    // Counts as a use of the entry.
    std::optional<Cached> find(const Key& key);

    void put(Cached item);

    // Returns the keys that it removed.
    std::vector<Key> remove_outdated(const Key& key);

    std::vector<Entry> entries() const;
    Usage usage() const;
    void clear();

private:
    using Index = std::map<Key, std::list<Cached>::iterator>;

    Index::iterator erase(Index::iterator place);

    const uint64_t most_bytes_;
    Tally& tally_;
    mutable std::mutex mutex_;
    std::list<Cached> newest_first_;
    Index index_;
    uint64_t bytes_ = 0;
};

}  // namespace clrs
