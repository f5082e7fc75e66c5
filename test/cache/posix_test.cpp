// What rests on POSIX's modes, limits and signals, or on variables that reach PoCL.
#ifndef _WIN32

#include "cache/full_disk.hpp"
#include "cache/process.hpp"
#include "cache/session.hpp"
#include "cache/variable.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

#include <unistd.h>

#include <csignal>

using namespace clrs;

namespace {

constexpr uid_t nobody = 65534;

// Permissions do not bind root.
class Unprivileged {
public:
    Unprivileged() { REQUIRE((!was_root_ || seteuid(nobody) == 0)); }
    Unprivileged(const Unprivileged&) = delete;
    Unprivileged& operator=(const Unprivileged&) = delete;
    ~Unprivileged() {
        if (was_root_ && seteuid(0) != 0) {
            std::abort();
        }
    }

private:
    bool was_root_ = geteuid() == 0;
};

bool runs_on_pocl() {
    const bool is_pocl = ramp::open_device()->identity().model.find("Portable Computing") == 0;
    if (!is_pocl) {
        WARN("this test concerns PoCL alone");
    }
    return is_pocl;
}

// What PoCL prints, under POCL_DEBUG=general, for each kernel that it compiles.
auto MentionsCompile() {
    return Mentions("Built a ");
}

std::string after_planning(const std::string& output) {
    return output.substr(output.find("planned\n"));
}

}  // namespace

TEST_CASE("the user's folder is under XDG_CACHE_HOME, else HOME, else there is none") {
    const Variable home("HOME");
    const Variable caches("XDG_CACHE_HOME");
    const Variable own("CLRESAMPLE_CACHE_DIR");
    const auto directory = [] { return cache_settings(clresample::RuntimeOptions()).directory; };

    CHECK(directory().empty());
    home.set("/home/user");
    CHECK(directory() == "/home/user/.cache/clresample");
    caches.set("relative, and so ignored");
    setenv("CLRESAMPLE_CACHE_DIR", "", 1);
    CHECK(directory() == "/home/user/.cache/clresample");
    caches.set("/caches");
    CHECK(directory() == "/caches/clresample");
}

TEST_CASE("the folder is made private at the first write, and again if it vanishes") {
    Scratch scratch;
    scratch.folder /= "deeper/";
    Store store(scratch.settings());
    CHECK_FALSE(holds(store, item("a")));
    store.clear();
    CHECK_FALSE(fs::exists(scratch.root / "cache"));

    for (const char* name : {"a", "b"}) {
        store.put(item(name));
        CHECK(fs::status(scratch.root / "cache").permissions() == fs::perms::owner_all);
        CHECK(fs::status(scratch.folder).permissions() == fs::perms::owner_all);
        CHECK(fs::status(scratch.files().at(0)).permissions() ==
              (fs::perms::owner_read | fs::perms::owner_write));
        fs::remove_all(scratch.root / "cache");
    }
    CHECK(scratch.warnings.text().empty());
}

TEST_CASE("a folder that others can write to is not read, written or exported") {
    Scratch scratch;
    Store store(scratch.settings(0));
    const std::string empty_bundle = store.export_bundle();
    store.put(item("a"));
    SECTION("by its mode") {
        fs::permissions(scratch.folder, GENERATE(fs::perms::group_write, fs::perms::others_write),
                        fs::perm_options::add);
    }
    if (geteuid() == 0) {
        SECTION("by its owner") {
            REQUIRE(chown(scratch.folder.c_str(), nobody, nobody) == 0);
        }
    }
    CHECK_FALSE(holds(store, item("a")));
    CHECK_THAT(scratch.warnings.text(), Mentions("other users can write"));
    CHECK(store.export_bundle() == empty_bundle);
    store.put(item("b"));
    CHECK(scratch.files().size() == 1);
}

TEST_CASE("a read-only folder is read, and new entries stay in memory") {
    const Unprivileged user;
    Scratch scratch;
    Store(scratch.settings()).put(item("a"));
    fs::permissions(scratch.folder, fs::perms::owner_write, fs::perm_options::remove);

    Store store(scratch.settings());
    CHECK(holds(store, item("a")));
    store.put(item("b"));
    CHECK(holds(store, item("b")));
    CHECK(scratch.files().size() == 1);
    CHECK_THAT(scratch.warnings.text(), Mentions("cannot create an entry"));
    fs::permissions(scratch.folder, fs::perms::owner_all);
}

TEST_CASE("a full disk costs a line in the log, and leaves no file") {
    Scratch scratch;
    CacheSettings settings = scratch.settings();
    settings.log = {fill_disk_after_compile, &scratch.warnings};
    Session session(settings);

    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    const auto program = session.cache.program(ramp::spec());
    limit_file_size(RLIM_INFINITY);
    std::signal(SIGXFSZ, handler);

    CHECK(ramp::is_right(*session.device, *program));
    CHECK_THAT(scratch.warnings.text(), Mentions("cannot write an entry"));
    CHECK(scratch.files().empty());
}

TEST_CASE("PoCL compiles nothing after planning, and nothing at all in a second process",
          "[processes]") {
    if (!runs_on_pocl()) {
        return;
    }
    Scratch scratch;
    Strings variables = without_driver_cache(scratch);
    variables.emplace_back("POCL_DEBUG=general");

    const std::string first = Worker(scratch, "run", variables).output();
    CHECK_THAT(first, MentionsCompile());
    CHECK_THAT(after_planning(first), !MentionsCompile());
    CHECK_THAT(Worker(scratch, "run", variables).output(), !MentionsCompile());
    CHECK_THAT(Worker(scratch, "outlive", variables).output(), !MentionsCompile());
}

TEST_CASE("runtimes on two devices share a context and a folder", "[processes]") {
    if (!runs_on_pocl()) {
        return;
    }
    Scratch scratch;
    const Strings two_devices{"POCL_DEVICES=basic pthread", "CLRESAMPLE_TEST_DEVICE=portable"};
    CHECK_THAT(Worker(scratch, "two-devices", two_devices).output(),
               Mentions(concatenate(compiled_once, "; ", compiled_once)));
    CHECK_THAT(Worker(scratch, "two-devices", two_devices).output(),
               Mentions(concatenate(loaded_once, "; ", loaded_once)));
}

TEST_CASE("a process that dies in the middle of a write leaves no entry", "[processes]") {
    Scratch scratch;
    REQUIRE(Worker(scratch, "die-while-writing").wait() == -SIGXFSZ);
    REQUIRE(scratch.files().size() == 1);
    CHECK(scratch.files()[0].extension() == ".clrs-tmp");
    CHECK(fs::file_size(scratch.files()[0]) == 100);

    CHECK_THAT(Worker(scratch, "run").output(), Mentions(compiled_once));
    CHECK_THAT(Worker(scratch, "run").output(), Mentions(loaded_once));
}

#endif
