// What rests on Windows' folders and access rules.
#ifdef _WIN32

#include "cache/scratch.hpp"
#include "cache/variable.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

#include <windows.h>

#include <sddl.h>

using namespace clrs;

namespace {

void let_everyone_write(const fs::path& path) {
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    REQUIRE(ConvertStringSecurityDescriptorToSecurityDescriptorA("D:(A;;FA;;;WD)", SDDL_REVISION_1,
                                                                 &descriptor, nullptr));
    REQUIRE(SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, descriptor));
    LocalFree(descriptor);
}

}  // namespace

TEST_CASE("the user's folder is under LOCALAPPDATA, else there is none") {
    const Variable local("LOCALAPPDATA");
    const Variable own("CLRESAMPLE_CACHE_DIR");
    const auto directory = [] { return cache_settings(clresample::RuntimeOptions()).directory; };

    CHECK(directory().empty());
    local.set("relative, and so ignored");
    CHECK(directory().empty());
    local.set("C:\\Users\\\xe7\x94\xbb");
    CHECK(directory() == "C:\\Users\\\xe7\x94\xbb\\clresample");
}

TEST_CASE("a folder whose name is not UTF-8 leaves the cache in memory") {
    Warnings warnings;
    clresample::RuntimeOptions options;
    options.cache_dir = "C:\\caf\xe9\\cache";
    options.log = warnings.log().callback;
    options.log_user = &warnings;
    CHECK(cache_settings(options).directory.empty());
    CHECK_THAT(warnings.text(), Mentions(options.cache_dir));
}

TEST_CASE("an entry that others can write to is not read") {
    Scratch scratch;
    Store store(scratch.settings(0));
    store.put(item("a"));
    let_everyone_write(scratch.files().at(0));
    CHECK_FALSE(holds(store, item("a")));
    CHECK_THAT(scratch.warnings.text(), Mentions("can be written by other users"));
}

TEST_CASE("a folder that others can write to is not used, but a new one inside it is") {
    Scratch scratch;
    Store store(scratch.settings(0));
    store.put(item("a"));
    let_everyone_write(scratch.folder);
    CHECK_FALSE(holds(store, item("a")));
    CHECK_THAT(scratch.warnings.text(), Mentions("other users can write"));
    store.put(item("b"));
    CHECK(scratch.files().size() == 1);

    scratch.folder /= "new/deeper/";
    Store inside(scratch.settings(0));
    inside.put(item("a"));
    CHECK(holds(inside, item("a")));
}

#endif
