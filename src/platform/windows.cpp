#ifdef _WIN32

#include "common/damaged.hpp"
#include "platform/folder.hpp"
#include "platform/system.hpp"

#include <windows.h>

#include <aclapi.h>
#include <sddl.h>

#include <system_error>

namespace clrs {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[noreturn]] void throw_error(const char* action, DWORD code = GetLastError()) {
    throw std::system_error(static_cast<int>(code), std::system_category(), action);
}

std::string last_error_text() {
    const auto code = static_cast<int>(GetLastError());
    return std::system_category().message(code);
}

bool was_not_found() {
    return GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND;
}

template <auto release>
struct Releasing {
    void operator()(void* object) const { release(object); }
};
using File = std::unique_ptr<void, Releasing<CloseHandle>>;
using LocalMemory = std::unique_ptr<void, Releasing<LocalFree>>;

File open_file(const fs::path& path, DWORD access, DWORD sharing, DWORD disposition, DWORD flags) {
    HANDLE file = CreateFileW(path.c_str(), access, sharing, nullptr, disposition, flags, nullptr);
    return File(file != INVALID_HANDLE_VALUE ? file : nullptr);
}

// For the calls that return the length of their text, or the room that it needs, or 0.
template <class Call>
std::wstring text_from(const Call& call) {
    std::wstring text;
    for (DWORD length = MAX_PATH; length > text.size();) {
        text.resize(length);
        length = call(text.data(), length);
        if (length < text.size()) {
            text.resize(length);
        }
    }
    return text;
}

uint64_t joined(DWORD high, DWORD low) {
    return uint64_t{high} << 32 | low;
}

int64_t nanoseconds_since_1970(FILETIME time) {
    constexpr uint64_t ticks_from_1601_to_1970 = 116'444'736'000'000'000;
    const uint64_t ticks = joined(time.dwHighDateTime, time.dwLowDateTime);
    return static_cast<int64_t>((ticks - ticks_from_1601_to_1970) * 100);
}

bool is_regular(DWORD attributes) {
    return (attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) == 0;
}

class CurrentUser {
public:
    CurrentUser() {
        HANDLE token = nullptr;
        const bool opened = OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
        const File closer(token);
        DWORD bytes = 0;
        if (!opened || !GetTokenInformation(token, TokenUser, &answer_, sizeof answer_, &bytes)) {
            throw_error("cannot identify the user");
        }
    }
    CurrentUser(const CurrentUser&) = delete;
    CurrentUser& operator=(const CurrentUser&) = delete;

    [[nodiscard]] PSID sid() const { return answer_.user.User.Sid; }

private:
    struct {
        TOKEN_USER user;
        BYTE room_for_sid[SECURITY_MAX_SID_SIZE];
    } answer_{};
};

// The system and its administrators are trusted, as root is.
bool others_can_write(HANDLE file) {
    PSID owner = nullptr;
    ACL* rules = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (const DWORD code = GetSecurityInfo(file, SE_FILE_OBJECT,
                                           OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                           &owner, nullptr, &rules, nullptr, &descriptor)) {
        throw_error("cannot examine a file", code);
    }
    const LocalMemory freer(descriptor);
    const CurrentUser user;
    const auto is_trusted = [&](PSID sid) {
        return EqualSid(sid, user.sid()) || IsWellKnownSid(sid, WinLocalSystemSid) ||
               IsWellKnownSid(sid, WinBuiltinAdministratorsSid) ||
               IsWellKnownSid(sid, WinCreatorOwnerRightsSid);
    };
    // With no list of rules, anyone may do anything.
    if (owner == nullptr || !is_trusted(owner) || rules == nullptr) {
        return true;
    }
    constexpr DWORD writing = FILE_WRITE_DATA | FILE_APPEND_DATA | FILE_DELETE_CHILD | DELETE |
                              WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
    void* item = nullptr;
    for (DWORD index = 0; GetAce(rules, index, &item); ++index) {
        auto& rule = *static_cast<ACCESS_ALLOWED_ACE*>(item);
        const BYTE type = rule.Header.AceType;
        if ((type == ACCESS_ALLOWED_ACE_TYPE || type == ACCESS_ALLOWED_CALLBACK_ACE_TYPE) &&
            (rule.Header.AceFlags & INHERIT_ONLY_ACE) == 0 && (rule.Mask & writing) != 0 &&
            !is_trusted(&rule.SidStart)) {
            return true;
        }
    }
    return false;
}

// Inherits nothing, and gives the user and the system full access to all that is made inside.
LocalMemory private_descriptor() {
    char* user = nullptr;
    if (!ConvertSidToStringSidA(CurrentUser().sid(), &user)) {
        throw_error("cannot identify the user");
    }
    const LocalMemory freer(user);
    const std::string rules = std::string("D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;") + user + ")";
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    if (!ConvertStringSecurityDescriptorToSecurityDescriptorA(rules.c_str(), SDDL_REVISION_1,
                                                              &descriptor, nullptr)) {
        throw_error("cannot create the folder");
    }
    return LocalMemory(descriptor);
}

void make_folders(const fs::path& path) {
    if (path.has_relative_path() && GetFileAttributesW(path.c_str()) == INVALID_FILE_ATTRIBUTES) {
        make_folders(path.parent_path());
        const LocalMemory descriptor = private_descriptor();
        SECURITY_ATTRIBUTES security{sizeof security, descriptor.get(), FALSE};
        if (!CreateDirectoryW(path.c_str(), &security) && GetLastError() != ERROR_ALREADY_EXISTS) {
            throw_error("cannot create the folder");
        }
    }
}

}  // namespace

// Nobody can rename or delete the folder while `file` is open, and `path` goes through no link.
struct Folder::Handle {
    File file;
    fs::path path;
};

std::optional<Folder> Folder::open(const std::string& path) {
    const auto handle = std::make_shared<Handle>();
    const fs::path given = fs::u8path(path);
    handle->file =
        open_file(given, FILE_LIST_DIRECTORY | READ_CONTROL, FILE_SHARE_READ | FILE_SHARE_WRITE,
                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!handle->file && was_not_found()) {
        return std::nullopt;
    }
    if (handle->file) {
        handle->path = text_from([&](wchar_t* text, DWORD room) {
            return GetFinalPathNameByHandleW(handle->file.get(), text, room, 0);
        });
    }
    if (handle->path.empty()) {
        throw_error("cannot open the folder");
    }
    return Folder(handle);
}

Folder Folder::create(const std::string& path) {
    make_folders(fs::u8path(path));
    std::optional<Folder> folder = open(path);
    if (!folder) {
        throw_error("cannot open the folder", ERROR_PATH_NOT_FOUND);
    }
    return std::move(*folder);
}

void Folder::require_private() const {
    if (others_can_write(handle_->file.get())) {
        throw std::system_error(std::make_error_code(std::errc::operation_not_permitted),
                                "other users can write to the folder, so it is not used (name a "
                                "new folder inside it)");
    }
}

// std::filesystem's times are whole seconds with MinGW, which is too coarse to order uses.
std::vector<FileStatus> Folder::list() const {
    std::vector<FileStatus> files;
    WIN32_FIND_DATAW item;
    HANDLE search = FindFirstFileW((handle_->path / "*").c_str(), &item);
    if (search == INVALID_HANDLE_VALUE) {
        return files;
    }
    const std::unique_ptr<void, Releasing<FindClose>> closer(search);
    do {
        if (is_regular(item.dwFileAttributes)) {
            files.push_back({fs::path(item.cFileName).u8string(),
                             joined(item.nFileSizeHigh, item.nFileSizeLow),
                             nanoseconds_since_1970(item.ftLastWriteTime)});
        }
    } while (FindNextFileW(search, &item));
    return files;
}

std::optional<std::string> Folder::read(const std::string& name, uint64_t most_bytes) const {
    const fs::path path = handle_->path / name;
    const File file =
        open_file(path, GENERIC_READ, share_all, OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file && was_not_found()) {
        return std::nullopt;
    }
    if (!file) {
        throw Damaged("cannot be opened: " + last_error_text());
    }
    BY_HANDLE_FILE_INFORMATION status;
    if (!GetFileInformationByHandle(file.get(), &status)) {
        throw_error("cannot examine a file");
    }
    if (!is_regular(status.dwFileAttributes) ||
        joined(status.nFileSizeHigh, status.nFileSizeLow) > most_bytes) {
        throw Damaged("is not a cache entry");
    }
    if (others_can_write(file.get())) {
        throw Damaged("can be written by other users");
    }
    std::string bytes(status.nFileSizeLow, '\0');
    DWORD moved = 0;
    if (!ReadFile(file.get(), bytes.data(), status.nFileSizeLow, &moved, nullptr)) {
        throw_error("cannot read an entry");
    }
    bytes.resize(moved);
    return bytes;
}

// No flush: an entry that a power cut damages fails its checksum.
void Folder::replace(const std::string& name, const std::string& temporary_name,
                     std::string_view bytes) const {
    const fs::path temporary = handle_->path / temporary_name;
    const fs::path target = handle_->path / name;
    File file = open_file(temporary, GENERIC_WRITE, share_all, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
    if (!file) {
        throw_error("cannot create an entry");
    }
    try {
        DWORD moved = 0;
        if (!WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &moved,
                       nullptr)) {
            throw_error("cannot write an entry");
        }
        file.reset();
        if (!MoveFileExW(temporary.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING)) {
            throw_error("cannot rename an entry");
        }
    } catch (const std::system_error&) {
        DeleteFileW(temporary.c_str());
        throw;
    }
    touch(name);
}

void Folder::touch(const std::string& name) const {
    if (const File file = open_file(handle_->path / name, FILE_WRITE_ATTRIBUTES, share_all,
                                    OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT)) {
        FILETIME now;
        GetSystemTimePreciseAsFileTime(&now);
        SetFileTime(file.get(), nullptr, &now, &now);
    }
}

bool Folder::remove(const std::string& name) const {
    const fs::path path = handle_->path / name;
    if (DeleteFileW(path.c_str())) {
        return true;
    }
    if (!was_not_found()) {
        throw_error("cannot remove an entry");
    }
    return false;
}

std::string environment_variable(const char* name) {
    const fs::path wide_name = name;
    return fs::path(text_from([&](wchar_t* text, DWORD room) {
               return GetEnvironmentVariableW(wide_name.c_str(), text, room);
           }))
        .u8string();
}

fs::path user_cache_folder() {
    const fs::path local = fs::u8path(environment_variable("LOCALAPPDATA"));
    return local.is_absolute() ? local : fs::path();
}

std::vector<std::string> opencl_library_names() {
    return {"OpenCL.dll"};
}

// Never from the working directory or PATH, where a stranger's file could lie.
void* open_library(const std::string& name) {
    const fs::path path = fs::u8path(name).make_preferred();
    const DWORD own_folder = path.is_absolute() ? LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR : 0;
    HMODULE library =
        LoadLibraryExW(path.c_str(), nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32 | own_folder);
    if (library == nullptr) {
        throw_error(name.c_str());
    }
    return library;
}

void* find_symbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void watch_for_forks() {}

bool is_forked() {
    return false;
}

}  // namespace clrs

#endif
