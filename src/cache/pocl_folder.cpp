#include "cache/pocl_folder.hpp"

#include "cache/bytes.hpp"
#include "cache/digest.hpp"

#include <cstdlib>

namespace clrs {
namespace {

// The header in PoCL's pocl_binary.c, which is the same in versions 9 (PoCL 3.1) to 12 (PoCL 7).
constexpr std::string_view pocl_magic{"poclbin\0", 8};
constexpr size_t version_offset = 16;
constexpr uint32_t first_version = 9;
constexpr uint32_t last_version = 12;
constexpr size_t folder_offset = 36;
constexpr size_t folder_bytes = 41;
constexpr std::string_view temporary_prefix = "_UNCACHED_";

bool is_known_pocl_binary(std::string_view binary) {
    if (binary.size() < folder_offset + folder_bytes || !ByteReader(binary).skip(pocl_magic)) {
        return false;
    }
    const auto version = ByteReader(binary.substr(version_offset)).integer<uint32_t>();
    return version >= first_version && version <= last_version;
}

bool pocl_deletes_folders() {
    const char* setting = std::getenv("POCL_KERNEL_CACHE");
    return setting != nullptr && setting[0] != '1';
}

void name_folder(std::string& binary, std::string name) {
    name.resize(folder_bytes);
    binary.replace(folder_offset, folder_bytes, name);
}

}  // namespace

std::string with_safe_pocl_folder(std::string binary) {
    if (!is_known_pocl_binary(binary)) {
        return binary;
    }
    if (pocl_deletes_folders()) {
        name_folder(binary, std::string(temporary_prefix) + hexadecimal(random_number()));
    } else if (binary.compare(folder_offset, temporary_prefix.size(), temporary_prefix) == 0) {
        // Its compiler may yet delete that one. The name is stable because the folder will stay.
        name_folder(binary, "clresample-" + hexadecimal(digest(binary)));
    }
    return binary;
}

}  // namespace clrs
