#include "cache/bundle.hpp"

#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "support/catch.hpp"

using namespace clrs;
using namespace std::string_literals;

namespace {

const DeviceIdentity phone{"phone", "r32"};

// Laid out from docs/cache.md, with checksums from Python's xxhash. Never change these bytes.
// clang-format off
const std::string version_1_bundle =
    "CLRSBNDL" "\1\0\0\0" "\3\0\0\0"
    "\x5f\0\0\0" "CLRSNTRY" "\1\0\0\0" "\1\0\0\0" "\x0f\0\0\0" "scale\n64\n-D N=2"
        "\5\0\0\0" "phone" "\3\0\0\0" "r32" "\x10\0\0\0" "0123456789abcdef"
        "\x0c\0\0\0" "machine code" "\x82\xe0\xd3\x13\x0f\x08\x22\x6e"
    "\x56\0\0\0" "CLRSNTRY" "\1\0\0\0" "\2\0\0\0" "\x0a\0\0\0" "scale\n999\n"
        "\5\0\0\0" "phone" "\3\0\0\0" "r32" "\x10\0\0\0" "0123456789abcdef"
        "\x08\0\0\0" "too wide" "\x01\x79\x98\x0f\x6c\xaa\x81\xa5"
    "\x3d\0\0\0" "CLRSNTRY" "\1\0\0\0" "\3\0\0\0" "\x0b\0\0\0" "tuning rows"
        "\5\0\0\0" "phone" "\0\0\0\0" "\0\0\0\0"
        "\1\0\0\0" "8" "\x75\x48\xe2\x8f\xd2\xe8\x90\x54"s;
// clang-format on

std::string bundle_of(const std::vector<Cached>& items) {
    std::vector<Entry> entries;
    entries.reserve(items.size());
    for (const Cached& each : items) {
        entries.push_back(*each.entry);
    }
    return write_bundle(entries);
}

}  // namespace

TEST_CASE("a version 1 bundle stays readable") {
    Scratch scratch;
    Store store(scratch.settings());
    store.import_bundle(version_1_bundle, phone);
    CHECK(scratch.warnings.text().empty());

    const auto binary = store.find({"scale\n64\n-D N=2", "phone", "r32", "0123456789abcdef"});
    CHECK(binary.value().entry->kind == EntryKind::binary);
    CHECK(binary.value().entry->payload == "machine code");
    const auto refusal = store.find({"scale\n999\n", "phone", "r32", "0123456789abcdef"});
    CHECK(refusal.value().entry->kind == EntryKind::refusal);
    CHECK(store.find(tuning_key(phone, "rows")).value().entry->payload == "8");

    CHECK(fs::exists(scratch.folder / "e06eee3a2bf3fd62-729496ac6ce6ad3b.clrs"));
    CHECK(store.export_bundle() == version_1_bundle);
}

TEST_CASE("a bundle spares a cache with no folder its compile") {
    Scratch scratch;
    Session first(scratch.memory_only());
    CHECK(first.gets_right_result());
    const std::string bundle = first.cache.export_bundle();

    Session second(scratch.memory_only());
    second.cache.import_bundle(bundle);
    CHECK(second.gets_right_result());
    second.cache.import_bundle(bundle);
    CHECK(second.gets_right_result());
    CHECK(second.counts() == loaded_once);
}

TEST_CASE("an old bundle, imported at every start, costs one compile in all") {
    Scratch scratch;
    Session first(scratch.settings());
    Entry old{first.key(), EntryKind::binary, "code for an older kernel"};
    old.key.source = "older";
    first.cache.import_bundle(write_bundle({old}));
    CHECK(first.gets_right_result());
    CHECK(first.counts() == stale_once);

    Session second(scratch.settings());
    second.cache.import_bundle(write_bundle({old}));
    CHECK(second.gets_right_result());
    CHECK(second.counts() == loaded_once);
}

TEST_CASE("export holds each entry of memory and disk once, for every device") {
    Scratch scratch;
    Store store(scratch.settings());
    store.put(item("both"));
    store.put_in_memory(item("memory"));
    Store(scratch.settings()).put(item("other", "tablet"));
    CHECK(store.export_bundle() ==
          bundle_of({item("both"), item("memory"), item("other", "tablet")}));
}

TEST_CASE("import takes this device's entries from bundles joined end to end") {
    Scratch scratch;
    Store store(GENERATE(false, true) ? scratch.memory_only() : scratch.settings(0));
    const Cached tuned = item("tuned", "phone", "");
    store.import_bundle(bundle_of({item("a", "tablet"), item("a", "phone", "r31")}) +
                            bundle_of({}) + bundle_of({item("a"), tuned}),
                        phone);
    CHECK(store.export_bundle() == bundle_of({item("a"), tuned}));
    CHECK(store.info().stale == 1);
    CHECK(store.info().rejected == 0);
}

TEST_CASE("import keeps to the bounds, and says when it can keep nothing") {
    Scratch scratch;
    const std::string bundle = bundle_of({item("a"), item("b"), item("c")});
    const uint64_t bound = 2 * encoded_size(*item("a").entry);
    Store small(scratch.settings(bound, bound));
    small.import_bundle(bundle, phone);
    CHECK(small.info().memory_entries == 2);
    CHECK(small.info().disk_entries == 2);

    Store(scratch.memory_only(0)).import_bundle(bundle, phone);
    CHECK_THAT(scratch.warnings.text(), Mentions("neither memory nor a folder"));
}

TEST_CASE("a damaged bundle gives up its whole entries and no others") {
    const std::vector<Entry> originals = read_bundle(version_1_bundle).entries;
    const auto check_salvage = [&](const std::string& bytes) {
        const BundleContents contents = read_bundle(bytes);
        REQUIRE(contents.damaged > 0);
        for (const Entry& entry : contents.entries) {
            REQUIRE(version_1_bundle.find(encode(entry)) != std::string::npos);
        }
        return contents.entries.size();
    };
    const size_t magic_and_version = 12;
    for (size_t at = magic_and_version; at < version_1_bundle.size(); ++at) {
        CAPTURE(at);
        CHECK(check_salvage(version_1_bundle.substr(0, at)) < originals.size());
        for (int bit = 0; bit < 8; ++bit) {
            std::string bytes = version_1_bundle;
            bytes[at] = static_cast<char>(bytes[at] ^ (1 << bit));
            check_salvage(bytes);
        }
    }

    Scratch scratch;
    Store store(scratch.memory_only());
    std::string bytes = version_1_bundle;
    bytes[bytes.find("machine code")] = 'M';
    store.import_bundle(bytes, phone);
    CHECK(store.info().memory_entries == 2);
    CHECK(store.info().rejected == 1);
    CHECK_THAT(scratch.warnings.text(), Mentions("the bundle is damaged"));
}

TEST_CASE("what is no bundle, or a newer one, is refused") {
    for (const std::string& bytes : {""s, "CLRSBNDL"s, "\x89PNG and many more bytes"s}) {
        const Failure failure = failure_of([&] { read_bundle(bytes); });
        CHECK(failure.status() == CLRS_INVALID);
        CHECK_THAT(failure.what(), Mentions("not a clresample cache bundle"));
    }
    const Failure newer = failure_of([] { read_bundle("CLRSBNDL\2\0\0\0"s); });
    CHECK(newer.status() == CLRS_UNSUPPORTED);
    CHECK_THAT(newer.what(), Mentions("version 2"));
}
