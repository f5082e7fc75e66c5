// The file operations of the cache. Paths are UTF-8. They throw std::system_error.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clrs {

struct FileStatus {
    std::string name;
    uint64_t bytes = 0;
    int64_t modified_ns = 0;  // since 1970
};

// An open folder. Files are reached through it, so it cannot be swapped once it has been checked.
class Folder {
public:
    // Nothing if it does not exist.
    static std::optional<Folder> open(const std::string& path);

    // Makes it and its parents, for the user alone, where they are missing.
    static Folder create(const std::string& path);

    // Throws if another user could put a file here.
    void require_private() const;

    // Regular files only.
    [[nodiscard]] std::vector<FileStatus> list() const;

    // Nothing if it does not exist. Throws Damaged unless it is a regular file of at most
    // `most_bytes` that no other user could have written.
    [[nodiscard]] std::optional<std::string> read(const std::string& name,
                                                  uint64_t most_bytes) const;

    // Other processes see the old file or the new one, never a part.
    void replace(const std::string& name, const std::string& temporary_name,
                 std::string_view bytes) const;

    // Does nothing on a read-only folder.
    void touch(const std::string& name) const;

    // False if it was already gone.
    bool remove(const std::string& name) const;

private:
    struct Handle;

    explicit Folder(std::shared_ptr<const Handle> handle) : handle_(std::move(handle)) {}

    std::shared_ptr<const Handle> handle_;
};

}  // namespace clrs
