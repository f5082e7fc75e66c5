#ifndef _WIN32

#include "common/damaged.hpp"
#include "platform/folder.hpp"
#include "platform/system.hpp"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <system_error>

namespace clrs {
namespace {

// Written while the child still has one thread.
bool forked = false;

[[noreturn]] void throw_errno(const char* action) {
    throw std::system_error(errno, std::generic_category(), action);
}

class File {
public:
    File(int folder, const std::string& name, int flags)
        : descriptor_(openat(folder, name.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)) {}
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() {
        if (is_open()) {
            close(descriptor_);
        }
    }

    [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
    [[nodiscard]] int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

// Calls read or write until all the bytes have moved.
template <class Call, class Byte>
void transfer(const Call& call, const File& file, Byte* bytes, size_t count, const char* action) {
    while (count > 0) {
        const ssize_t moved = call(file.descriptor(), bytes, count);
        if (moved > 0) {
            bytes += moved;
            count -= moved;
        } else if (moved == 0) {
            throw std::system_error(std::make_error_code(std::errc::io_error), action);
        } else if (errno != EINTR) {
            throw_errno(action);
        }
    }
}

struct stat status_of(int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) != 0) {
        throw_errno("cannot examine a file");
    }
    return status;
}

bool others_can_write(const struct stat& status) {
    return (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 ||
           (status.st_uid != geteuid() && status.st_uid != 0);
}

int64_t modified_ns(const struct stat& status) {
#ifdef __APPLE__
    const timespec time = status.st_mtimespec;
#else
    const timespec time = status.st_mtim;
#endif
    // Unsigned, so that a file dated centuries away wraps round and does not overflow.
    return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

void make_folders(const std::filesystem::path& path) {
    if (path.has_relative_path() && access(path.c_str(), F_OK) != 0) {
        make_folders(path.parent_path());
        if (mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
            throw_errno("cannot create the folder");
        }
    }
}

}  // namespace

struct Folder::Handle {
    struct Close {
        void operator()(DIR* opened) const { closedir(opened); }
    };

    std::unique_ptr<DIR, Close> stream;
    int descriptor = -1;
};

std::optional<Folder> Folder::open(const std::string& path) {
    const auto handle = std::make_shared<Handle>();
    handle->stream.reset(opendir(path.c_str()));
    if (handle->stream) {
        handle->descriptor = dirfd(handle->stream.get());
        return Folder(handle);
    }
    if (errno != ENOENT) {
        throw_errno("cannot open the folder");
    }
    return std::nullopt;
}

Folder Folder::create(const std::string& path) {
    make_folders(path);
    std::optional<Folder> folder = open(path);
    if (!folder) {
        throw_errno("cannot open the folder");
    }
    return std::move(*folder);
}

void Folder::require_private() const {
    if (others_can_write(status_of(handle_->descriptor))) {
        throw std::system_error(std::make_error_code(std::errc::operation_not_permitted),
                                "other users can write to the folder, so it is not used (run "
                                "chmod go-w on it, or name a new folder inside it)");
    }
}

std::vector<FileStatus> Folder::list() const {
    std::vector<FileStatus> files;
    rewinddir(handle_->stream.get());
    while (const dirent* item = readdir(handle_->stream.get())) {
        struct stat status {};
        if (fstatat(handle_->descriptor, item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode)) {
            files.push_back(
                {item->d_name, static_cast<uint64_t>(status.st_size), modified_ns(status)});
        }
    }
    return files;
}

std::optional<std::string> Folder::read(const std::string& name, uint64_t most_bytes) const {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    const File file(handle_->descriptor, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (!file.is_open() && errno == ENOENT) {
        return std::nullopt;
    }
    if (!file.is_open()) {
        throw Damaged("cannot be opened: " + std::generic_category().message(errno));
    }
    const struct stat status = status_of(file.descriptor());
    if (!S_ISREG(status.st_mode) || static_cast<uint64_t>(status.st_size) > most_bytes) {
        throw Damaged("is not a cache entry");
    }
    if (others_can_write(status)) {
        throw Damaged("can be written by other users");
    }
    std::string bytes(status.st_size, '\0');
    transfer(::read, file, bytes.data(), bytes.size(), "cannot read an entry");
    return bytes;
}

// No fsync: an entry that a power cut damages fails its checksum.
void Folder::replace(const std::string& name, const std::string& temporary_name,
                     std::string_view bytes) const {
    const File file(handle_->descriptor, temporary_name, O_WRONLY | O_CREAT | O_EXCL);
    if (!file.is_open()) {
        throw_errno("cannot create an entry");
    }
    try {
        transfer(::write, file, bytes.data(), bytes.size(), "cannot write an entry");
        if (renameat(handle_->descriptor, temporary_name.c_str(), handle_->descriptor,
                     name.c_str()) != 0) {
            throw_errno("cannot rename an entry");
        }
    } catch (const std::system_error&) {
        unlinkat(handle_->descriptor, temporary_name.c_str(), 0);
        throw;
    }
    touch(name);
}

void Folder::touch(const std::string& name) const {
    // The time that the kernel would stamp is too coarse to order files used in quick succession.
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    const std::array times{now, now};
    utimensat(handle_->descriptor, name.c_str(), times.data(), AT_SYMLINK_NOFOLLOW);
}

bool Folder::remove(const std::string& name) const {
    if (unlinkat(handle_->descriptor, name.c_str(), 0) == 0) {
        return true;
    }
    if (errno != ENOENT) {
        throw_errno("cannot remove an entry");
    }
    return false;
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::filesystem::path user_cache_folder() {
#ifdef __APPLE__
    constexpr const char* caches_in_home = "Library/Caches";
#else
    constexpr const char* caches_in_home = ".cache";
#endif
    if (std::filesystem::path caches = environment_variable("XDG_CACHE_HOME");
        caches.is_absolute()) {
        return caches;
    }
    const std::filesystem::path home = environment_variable("HOME");
    return home.is_absolute() ? home / caches_in_home : std::filesystem::path();
}

std::vector<std::string> opencl_library_names() {
#ifdef __APPLE__
    return {"/System/Library/Frameworks/OpenCL.framework/OpenCL"};
#else
    // Phones and Linux boards often have the vendor's driver and no ICD loader.
    std::vector<std::string> names{"libOpenCL.so", "libGLES_mali.so", "libPVROCL.so", "libmali.so",
                                   "libOpenCL-pixel.so"};
#ifdef __ANDROID__
    const std::string vendor = sizeof(void*) == 8 ? "/vendor/lib64/" : "/vendor/lib/";
    names.insert(names.end(), {vendor + "libOpenCL.so", vendor + "egl/libGLES_mali.so"});
#else
    names.insert(names.begin(), "libOpenCL.so.1");
#endif
    return names;
#endif
}

void* open_library(const std::string& name) {
    void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) {
        throw std::runtime_error(dlerror());
    }
    return library;
}

void* find_symbol(void* library, const char* name) {
    return dlsym(library, name);
}

void watch_for_forks() {
    static const int failed = pthread_atfork(nullptr, nullptr, [] { forked = true; });
    if (failed != 0) {
        throw std::bad_alloc();
    }
}

bool is_forked() {
    return forked;
}

}  // namespace clrs

#endif
