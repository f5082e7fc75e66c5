#include "cache/disk_store.hpp"

#include "cache/digest.hpp"

#include <algorithm>
#include <chrono>

namespace clrs {
namespace {

// # is a hexadecimal digit. The first group is the same for all revisions of one thing.
constexpr std::string_view name_stem = "################-################";
constexpr size_t group_length = name_stem.find('-');
constexpr std::string_view entry_suffix = ".clrs";
constexpr std::string_view temporary_suffix = ".clrs-tmp";

// A write takes milliseconds, so an older temporary file has lost its writer.
constexpr std::chrono::nanoseconds abandoned_after = std::chrono::minutes(10);

std::string make_name(const Key& key, uint64_t second_group, std::string_view suffix) {
    return concatenate(hexadecimal(digest(key.name + '\0' + key.model)), '-',
                       hexadecimal(second_group), suffix);
}

bool is_own_name(std::string_view name, std::string_view suffix) {
    const auto fits = [](char pattern, char letter) {
        return pattern == '#' ? std::isxdigit(letter, std::locale::classic()) : pattern == letter;
    };
    return name.size() > name_stem.size() && name.substr(name_stem.size()) == suffix &&
           std::equal(name_stem.begin(), name_stem.end(), name.begin(), fits);
}

std::vector<FileStatus> own_files(const Folder& folder, std::string_view suffix) {
    std::vector<FileStatus> files = folder.list();
    const auto foreign = [&](const FileStatus& file) { return !is_own_name(file.name, suffix); };
    files.erase(std::remove_if(files.begin(), files.end(), foreign), files.end());
    return files;
}

void remove_abandoned_files(const Folder& folder) {
    const auto cutoff = std::chrono::system_clock::now().time_since_epoch() - abandoned_after;
    for (const FileStatus& file : own_files(folder, temporary_suffix)) {
        if (std::chrono::nanoseconds(file.modified_ns) < cutoff) {
            folder.remove(file.name);
        }
    }
}

bool already_holds(const Folder& folder, const std::string& name, const std::string& bytes) {
    try {
        return folder.read(name, bytes.size()) == bytes;
    } catch (const Damaged&) {
        return false;
    }
}

// A damaged file is reported when it is asked for.
bool holds_outdated(const Folder& folder, const std::string& name, const Key& by) {
    try {
        const std::optional<std::string> bytes = folder.read(name, largest_entry_bytes);
        return bytes && by.outdates(decode(*bytes).key);
    } catch (const Damaged&) {
        return false;
    }
}

}  // namespace

std::string file_name(const Key& key) {
    const std::string revision =
        concatenate(key.driver, '\0', key.source, '\0', entry_format_version);
    return make_name(key, digest(revision), entry_suffix);
}

template <class Action>
void DiskStore::logging_trouble(const Action& action) const {
    try {
        if (!settings_.directory.empty()) {
            action();
        }
    } catch (const std::system_error& trouble) {
        settings_.log.warn("cache folder ", settings_.directory, ": ", trouble.what());
    }
}

template <class Action>
void DiskStore::if_folder_exists(const Action& action) const {
    logging_trouble([&] {
        if (const std::optional<Folder> folder = Folder::open(settings_.directory)) {
            action(*folder);
        }
    });
}

std::optional<Entry> DiskStore::read(const Folder& folder, const std::string& name) const {
    try {
        const std::optional<std::string> bytes = folder.read(name, largest_entry_bytes);
        if (!bytes) {
            return std::nullopt;
        }
        Entry entry = decode(*bytes);
        if (file_name(entry.key) != name) {
            throw Damaged("holds another file's entry");
        }
        return entry;
    } catch (const Damaged& damage) {
        ++tally_.rejected;
        settings_.log.warn("cache entry ", name, " in ", settings_.directory, " is not used: it ",
                           damage.what());
        return std::nullopt;
    }
}

std::optional<Entry> DiskStore::find(const Key& key) const {
    std::optional<Entry> found;
    if_folder_exists([&](const Folder& folder) {
        folder.require_private();
        const std::string name = file_name(key);
        if (std::optional<Entry> entry = read(folder, name); entry && entry->key == key) {
            folder.touch(name);
            found = std::move(entry);
        }
    });
    return found;
}

void DiskStore::put(const Entry& entry) const {
    logging_trouble([&] {
        if (encoded_size(entry) > std::min(settings_.disk_bytes, largest_entry_bytes)) {
            settings_.log.warn("an entry of ", encoded_size(entry),
                               " bytes is too large for the cache folder");
            return;
        }
        const Folder folder = Folder::create(settings_.directory);
        folder.require_private();
        const std::string name = file_name(entry.key);
        const std::string bytes = encode(entry);
        // An app may import the same bundle at every start.
        if (!already_holds(folder, name, bytes)) {
            folder.replace(name, make_name(entry.key, random_number(), temporary_suffix), bytes);
        }
    });
}

void DiskStore::trim() const {
    if_folder_exists([&](const Folder& folder) {
        remove_abandoned_files(folder);
        std::vector<FileStatus> files = own_files(folder, entry_suffix);
        std::sort(files.begin(), files.end(), [](const FileStatus& a, const FileStatus& b) {
            return a.modified_ns > b.modified_ns;
        });
        uint64_t bytes = 0;
        for (const FileStatus& file : files) {
            bytes += file.bytes;
            if (bytes > settings_.disk_bytes && folder.remove(file.name)) {
                ++tally_.evicted;
            }
        }
    });
}

std::set<std::string> DiskStore::remove_outdated(const Key& key, bool all_files) const {
    std::set<std::string> removed;
    if_folder_exists([&](const Folder& folder) {
        const std::string current = file_name(key);
        for (const FileStatus& file : own_files(folder, entry_suffix)) {
            const bool is_revision =
                file.name.compare(0, group_length, current, 0, group_length) == 0;
            if (file.name != current &&
                (is_revision || (all_files && holds_outdated(folder, file.name, key))) &&
                folder.remove(file.name)) {
                removed.insert(file.name);
            }
        }
    });
    return removed;
}

std::vector<Entry> DiskStore::entries() const {
    std::vector<Entry> found;
    if_folder_exists([&](const Folder& folder) {
        folder.require_private();
        for (const FileStatus& file : own_files(folder, entry_suffix)) {
            if (std::optional<Entry> entry = read(folder, file.name)) {
                found.push_back(std::move(*entry));
            }
        }
    });
    return found;
}

Usage DiskStore::usage() const {
    Usage usage;
    if_folder_exists([&](const Folder& folder) {
        for (const FileStatus& file : own_files(folder, entry_suffix)) {
            ++usage.entries;
            usage.bytes += file.bytes;
        }
    });
    return usage;
}

void DiskStore::clear() const {
    if_folder_exists([&](const Folder& folder) {
        for (const std::string_view suffix : {entry_suffix, temporary_suffix}) {
            for (const FileStatus& file : own_files(folder, suffix)) {
                folder.remove(file.name);
            }
        }
    });
}

}  // namespace clrs
