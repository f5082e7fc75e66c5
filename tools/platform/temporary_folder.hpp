#pragma once

#include "platform/platform.hpp"

#include <system_error>

namespace clresample::platform {

// A new, empty folder that is removed with all that it holds.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::string& prefix) : path_(make_temporary_folder(prefix)) {}
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace clresample::platform
