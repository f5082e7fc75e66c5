#include "cache/memory_store.hpp"

namespace clrs {

std::optional<Cached> MemoryStore::find(const Key& key) {
    const std::lock_guard lock(mutex_);
    const auto place = index_.find(key);
    if (place == index_.end()) {
        return std::nullopt;
    }
    newest_first_.splice(newest_first_.begin(), newest_first_, place->second);
    return *place->second;
}

void MemoryStore::put(Cached item) {
    const uint64_t size = encoded_size(*item.entry);
    // Allocated apart, so that running out of memory cannot leave list and index unmatched.
    std::list<Cached> added{std::move(item)};
    const Key& key = added.front().entry->key;

    const std::lock_guard lock(mutex_);
    if (const auto previous = index_.find(key); previous != index_.end()) {
        erase(previous);
    }
    if (size > most_bytes_) {
        return;
    }
    index_.emplace(key, added.begin());
    newest_first_.splice(newest_first_.begin(), added);
    bytes_ += size;
    while (bytes_ > most_bytes_) {
        erase(index_.find(newest_first_.back().entry->key));
        ++tally_.evicted;
    }
}

std::vector<Key> MemoryStore::remove_outdated(const Key& key) {
    const std::lock_guard lock(mutex_);
    std::vector<Key> removed;
    for (auto place = index_.begin(); place != index_.end();) {
        if (key.outdates(place->first)) {
            removed.push_back(place->first);
            place = erase(place);
        } else {
            ++place;
        }
    }
    return removed;
}

std::vector<Entry> MemoryStore::entries() const {
    const std::lock_guard lock(mutex_);
    std::vector<Entry> result;
    result.reserve(newest_first_.size());
    for (const Cached& item : newest_first_) {
        result.push_back(*item.entry);
    }
    return result;
}

Usage MemoryStore::usage() const {
    const std::lock_guard lock(mutex_);
    return {index_.size(), bytes_};
}

void MemoryStore::clear() {
    const std::lock_guard lock(mutex_);
    index_.clear();
    newest_first_.clear();
    bytes_ = 0;
}

MemoryStore::Index::iterator MemoryStore::erase(Index::iterator place) {
    bytes_ -= encoded_size(*place->second->entry);
    newest_first_.erase(place->second);
    return index_.erase(place);
}

}  // namespace clrs
