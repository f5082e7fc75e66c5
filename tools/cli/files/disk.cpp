#include "files/disk.hpp"

#include "messages.hpp"
#include "platform/platform.hpp"
#include "platform/signals.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

namespace clresample::cli {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void throw_errno() {
    throw std::system_error(errno, std::generic_category());
}

File opened(std::FILE* file) {
    if (file == nullptr) {
        throw_errno();
    }
    return File(file);
}

// A new file beside `target` that goes away unless it takes the target's place.
class Replacement {
public:
    explicit Replacement(const fs::path& target)
        : target_(target),
          path_(target.parent_path() / text(".clresample-", std::random_device()(), ".tmp")),
          file_(opened(platform::create_new_file(path_))) {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        file_.reset();  // Windows does not remove an open file
        std::error_code ignored;
        fs::remove(path_, ignored);
    }

    void commit(const Bytes& bytes) {
        if (fs::exists(target_)) {
            fs::permissions(path_, fs::status(target_).permissions());
        }
        constexpr std::size_t piece_bytes = 1 << 22;  // so that a signal need not wait for long
        for (std::size_t done = 0; done < bytes.size(); done += piece_bytes) {
            platform::HeldSignals::check();
            const std::size_t count = std::min(piece_bytes, bytes.size() - done);
            if (std::fwrite(&bytes[done], 1, count, file_.get()) != count) {
                throw_errno();
            }
        }
        if (std::fclose(file_.release()) != 0) {
            throw_errno();
        }
        platform::HeldSignals::check();
        fs::rename(path_, target_);
    }

private:
    platform::HeldSignals signals_;
    fs::path target_;
    fs::path path_;
    File file_;
};

}  // namespace

Bytes read_file(const std::string& path, std::size_t most_bytes) {
    try {
        const fs::path place = fs::u8path(path);
        if (fs::is_other(place)) {
            fail("cannot read ", path, ": it is a pipe or a device, not a file");
        }
        Bytes bytes(std::min<std::uintmax_t>(fs::file_size(place), most_bytes));
        const File file = opened(std::fopen(path.c_str(), "rb"));
        if (!bytes.empty()) {
            bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        }
        if (std::ferror(file.get()) != 0) {
            throw_errno();
        }
        return bytes;
    } catch (const std::system_error& error) {
        fail("cannot read ", path, ": ", error.code().message());
    }
}

void check_output_path(const std::string& path) {
    const fs::path place = fs::u8path(path);
    const fs::path folder = place.parent_path();
    if (!folder.empty() && !fs::is_directory(folder)) {
        fail("cannot write ", path, ": the folder ", folder.u8string(), " does not exist");
    }
    std::error_code ignored;
    const fs::file_status status = fs::status(place, ignored);
    if (!fs::exists(status)) {
        if (fs::is_symlink(place, ignored)) {
            fail("cannot write ", path, ": it is a link to ", fs::read_symlink(place).u8string(),
                 ", where there is no file");
        }
        return;
    }
    if (!fs::is_regular_file(status)) {
        fail("cannot write ", path, ": it is a directory or a device, not a file");
    }
    // Renaming asks only the folder's leave, and root needs no file's, so both are asked here.
    constexpr fs::perms writable =
        fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((status.permissions() & writable) == fs::perms::none) {
        fail("cannot write ", path, ": it is read-only");
    }
    if (!File(std::fopen(path.c_str(), "ab"))) {
        const std::string cause = std::generic_category().message(errno);
        fail("cannot write ", path, ": ", cause);
    }
}

void write_file(const std::string& path, const Bytes& bytes) {
    check_output_path(path);
    try {
        // Through a symbolic link, it is the file that is replaced and not the link.
        Replacement(fs::weakly_canonical(fs::u8path(path))).commit(bytes);
    } catch (const std::system_error& error) {
        fail("cannot write ", path, ": ", error.code().message());
    }
}

}  // namespace clresample::cli
