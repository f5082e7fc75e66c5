// A temporary cache folder, and ways to look at and change what is in it.
#pragma once

#include "cache/store.hpp"
#include "device/observe.hpp"
#include "platform/platform.hpp"
#include "platform/temporary_folder.hpp"

#include <filesystem>
#include <fstream>

namespace fs = std::filesystem;

constexpr uint64_t plenty = uint64_t{1} << 30;

class Scratch {
public:
    clrs::CacheSettings settings(uint64_t memory_bytes = plenty, uint64_t disk_bytes = plenty) {
        return {folder.u8string(), memory_bytes, disk_bytes, warnings.log()};
    }
    clrs::CacheSettings memory_only(uint64_t memory_bytes = plenty) {
        return {"", memory_bytes, 0, warnings.log()};
    }

    [[nodiscard]] fs::path file_of(const clrs::Key& key) const {
        return folder / clrs::file_name(key);
    }
    [[nodiscard]] std::vector<fs::path> files() const {
        return {fs::directory_iterator(folder), {}};
    }

    clresample::platform::TemporaryFolder temporary{"clresample-test-"};
    fs::path root = temporary.path();
    fs::path folder = root / "cache";  // does not exist at first
    Warnings warnings;
};

inline std::string read_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

inline void write_file(const fs::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
}

// Entries with names of one length have one size.
inline clrs::Cached item(const std::string& name, const std::string& model = "phone",
                         const std::string& driver = "r32") {
    const clrs::Entry entry{{name, model, driver, "source"}, clrs::EntryKind::binary, "code"};
    return {std::make_shared<clrs::Entry>(entry), nullptr};
}

inline bool holds(clrs::Store& store, const clrs::Cached& wanted) {
    const auto found = store.find(wanted.entry->key);
    return found && found->entry->payload == wanted.entry->payload;
}
