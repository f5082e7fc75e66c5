#include "cache/scratch.hpp"
#include "cache/variable.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

TEST_CASE("the folder is the caller's, else the variable's, and none if it may hold nothing") {
    const std::string named = (fs::current_path() / U"\u753b").u8string();
    const Variable own("CLRESAMPLE_CACHE_DIR", named);
    clresample::RuntimeOptions options;
    const auto directory = [&] { return clrs::cache_settings(options).directory; };

    CHECK(directory() == named);
    options.cache_dir = "";
    CHECK(directory() == named);
    options.cache_dir = "given";
    CHECK(directory() == (fs::current_path() / "given").u8string());
    options.cache_disk_bytes = 0;
    CHECK(directory().empty());
}
