#include "cache/settings.hpp"

#include "support/catch.hpp"

#include <clresample/clresample.hpp>

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace {

// Unsets an environment variable, and puts it back at the end of the scope.
class Variable {
public:
    explicit Variable(const char* name) : name_(name) {
        if (const char* value = std::getenv(name)) {
            before_ = value;
        }
        unsetenv(name);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { before_ ? set(before_->c_str()) : static_cast<void>(unsetenv(name_)); }

    void set(const char* value) const { setenv(name_, value, 1); }

private:
    const char* name_;
    std::optional<std::string> before_;
};

}  // namespace

TEST_CASE("the folder is the caller's, else the variable's, else the user's, else none") {
    const Variable home("HOME");
    const Variable caches("XDG_CACHE_HOME");
    const Variable own("CLRESAMPLE_CACHE_DIR");
    clresample::RuntimeOptions options;
    const auto directory = [&] { return clrs::cache_settings(options).directory; };

    CHECK(directory().empty());
    home.set("/home/user");
    CHECK(directory() == "/home/user/.cache/clresample");
    caches.set("relative, and so ignored");
    own.set("");
    options.cache_dir = "";
    CHECK(directory() == "/home/user/.cache/clresample");
    caches.set("/caches");
    CHECK(directory() == "/caches/clresample");
    own.set("/own");
    CHECK(directory() == "/own");
    options.cache_dir = "given";
    CHECK(directory() == (std::filesystem::current_path() / "given").string());
    options.cache_disk_bytes = 0;
    CHECK(directory().empty());
}
