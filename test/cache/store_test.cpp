#include "cache/scratch.hpp"
#include "support/catch.hpp"

using namespace clrs;

namespace {

const uint64_t item_bytes = encoded_size(*item("a").entry);
const std::string temporary = "0123456789abcdef-0123456789abcdef.clrs-tmp";

}  // namespace

TEST_CASE("memory and disk drop the least recently used entry past their bounds") {
    Scratch scratch;
    const uint64_t bound = 3 * item_bytes;
    Store store(GENERATE(false, true) ? scratch.memory_only(bound) : scratch.settings(0, bound));
    for (const char* name : {"a", "b", "c"}) {
        store.put(item(name));
    }
    CHECK(holds(store, item("a")));
    store.put(item("d"));

    CHECK_FALSE(holds(store, item("b")));
    for (const char* name : {"a", "c", "d"}) {
        CHECK(holds(store, item(name)));
    }
    const clrs_cache_info info = store.info();
    CHECK(info.evicted == 1);
    CHECK(info.memory_bytes + info.disk_bytes == bound);
}

TEST_CASE("an entry larger than the bounds pushes nothing out") {
    Scratch scratch;
    Store store(scratch.settings(item_bytes, item_bytes));
    store.put(item("a"));
    store.put(item("longer"));
    CHECK(holds(store, item("a")));
    CHECK_FALSE(holds(store, item("longer")));
    CHECK(store.info().evicted == 0);
}

TEST_CASE("a new revision replaces the old one, and no other device's entry") {
    Scratch scratch;
    Store store(scratch.settings());
    store.put(item("a", "phone", "r32"));
    store.put(item("a", "tablet", "r32"));
    store.put(item("a", "phone", "r33"));
    CHECK_FALSE(holds(store, item("a", "phone", "r32")));
    CHECK(holds(store, item("a", "tablet", "r32")));
    CHECK(store.info().stale == 1);
    CHECK(scratch.files().size() == 2);
}

TEST_CASE("a temporary file goes once it is too old to have a writer") {
    Scratch scratch;
    Store store(scratch.settings());
    store.put(item("a"));
    const fs::path left = scratch.folder / temporary;
    write_file(left, "part");
    store.put(item("b"));
    CHECK(fs::exists(left));

    fs::last_write_time(left, fs::last_write_time(left) - std::chrono::minutes(11));
    store.put(item("c"));
    CHECK_FALSE(fs::exists(left));
}

TEST_CASE("clearing and trimming remove only the cache's own files") {
    Scratch scratch;
    Store store(scratch.settings(plenty, item_bytes));
    store.put(item("a"));
    const std::string own = file_name(item("z").entry->key);
    for (const std::string& name : {std::string("notes.clrs"), std::string("a.clrs-tmp"),
                                    own + ".bak", "x" + own.substr(1)}) {
        write_file(scratch.folder / name, std::string(1000, 'x'));
        fs::last_write_time(scratch.folder / name,
                            fs::file_time_type::clock::now() - std::chrono::hours(99));
    }
    fs::create_directory(scratch.folder / own);
    write_file(scratch.folder / temporary, "part");

    store.put(item("b"));
    CHECK(store.info().disk_entries == 1);
    store.clear();
    CHECK(scratch.files().size() == 5);
    CHECK_FALSE(fs::exists(scratch.folder / temporary));
    CHECK_FALSE(holds(store, item("b")));
}

TEST_CASE("the folder's name is UTF-8") {
    Scratch scratch;
    scratch.folder = scratch.root / U"caf\u00e9 \u753b\U0001f5bc";
    CacheSettings settings = scratch.settings(0);
    settings.directory = scratch.root.u8string() + "/caf\xc3\xa9 \xe7\x94\xbb\xf0\x9f\x96\xbc";
    Store store(settings);
    store.put(item("a"));
    CHECK(holds(store, item("a")));
    CHECK(scratch.files().size() == 1);
}
