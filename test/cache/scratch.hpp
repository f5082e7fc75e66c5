// A temporary cache folder, and ways to look at and change what is in it.
#pragma once

#include "cache/store.hpp"
#include "device/observe.hpp"

#include <sys/resource.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace fs = std::filesystem;

constexpr uint64_t plenty = uint64_t{1} << 30;

class Scratch {
public:
    Scratch() {
        std::string pattern = fs::temp_directory_path() / "clresample-test-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) {
            throw std::runtime_error("cannot make " + pattern);
        }
        root = pattern;
        folder = root / "cache";
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        fs::remove_all(root, ignored);
    }

    clrs::CacheSettings settings(uint64_t memory_bytes = plenty, uint64_t disk_bytes = plenty) {
        return {folder, memory_bytes, disk_bytes, warnings.log()};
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

    fs::path root;
    fs::path folder;  // does not exist at first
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

inline void limit_file_size(rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

// A compile is logged after the driver has written its files and before the cache writes its own.
// From then on, a write past 100 bytes fails and raises SIGXFSZ.
inline void fill_disk_after_compile(void* warnings, clrs_log_level level, const char* message) {
    if (std::string_view(message).substr(0, 8) == "compiled") {
        limit_file_size(100);
    } else if (warnings != nullptr) {
        static_cast<Warnings*>(warnings)->log().callback(warnings, level, message);
    }
}
