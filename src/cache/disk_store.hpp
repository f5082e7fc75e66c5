#pragma once

#include "cache/entry.hpp"
#include "cache/settings.hpp"
#include "cache/tally.hpp"
#include "platform/folder.hpp"

#include <set>

namespace clrs {

std::string file_name(const Key& key);

// One file for each entry, in a folder that processes share without locks. Trouble is logged and
// never thrown. With no folder it holds nothing.
class DiskStore {
public:
    DiskStore(const CacheSettings& settings, Tally& tally) : settings_(settings), tally_(tally) {}

    // Counts as a use of the entry.
    [[nodiscard]] std::optional<Entry> find(const Key& key) const;

    // Call trim after the last one.
    void put(const Entry& entry) const;

    // Removes abandoned temporary files, and the least recently used entries past the bound.
    void trim() const;

    // Returns the names of the files that it removed. Revisions of `key` itself are known by their
    // names; finding its kernel's other programs takes reading `all_files`.
    [[nodiscard]] std::set<std::string> remove_outdated(const Key& key, bool all_files) const;

    [[nodiscard]] std::vector<Entry> entries() const;
    [[nodiscard]] Usage usage() const;
    void clear() const;

private:
    template <class Action>
    void logging_trouble(const Action& action) const;
    template <class Action>
    void if_folder_exists(const Action& action) const;

    [[nodiscard]] std::optional<Entry> read(const Folder& folder, const std::string& name) const;

    const CacheSettings& settings_;
    Tally& tally_;
};

}  // namespace clrs
