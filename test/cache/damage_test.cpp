#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "support/catch.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <random>

using namespace clrs;

namespace {

// A folder that holds one compiled program.
class Warm : public Scratch {
public:
    Warm() {
        Session session(settings());
        REQUIRE(session.gets_right_result());
        key = session.key();
        file = file_of(key);
        intact = read_file(file);
    }

    // Never reaches the driver, and so takes microseconds.
    bool rejects(const std::string& bytes) {
        write_file(file, bytes);
        Store store({folder.u8string(), plenty, plenty, {}});
        return !store.find(key) && store.info().rejected == 1;
    }

    void check_recovery(const char* counts = rejected_once) {
        Session damaged(settings());
        CHECK(damaged.gets_right_result());
        CHECK(damaged.counts() == counts);
        Session repaired(settings());
        CHECK(repaired.gets_right_result());
        CHECK(repaired.counts() == loaded_once);
        CHECK(files().size() == 1);
    }

    void flip_bits(int recover_every) {
        std::mt19937 random(1);
        for (int flip = 0; flip < 1000; ++flip) {
            // The header and key are a small part of the file, so they get a share of their own.
            const size_t bit = random() % (8 * (flip % 3 == 0 ? header_bytes() : intact.size()));
            CAPTURE(bit);
            std::string bytes = intact;
            bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << bit % 8));
            REQUIRE(rejects(bytes));
            if (flip % recover_every == 0) {
                check_recovery();
            }
        }
    }

    [[nodiscard]] size_t header_bytes() const {
        return intact.size() - decode(intact).payload.size() - sizeof(uint64_t);
    }

    Key key;
    fs::path file;
    std::string intact;
};

}  // namespace

TEST_CASE_METHOD(Warm, "an entry cut at any length is rejected and replaced") {
    REQUIRE_FALSE(rejects(intact));
    const size_t header = header_bytes();
    const size_t size = intact.size();
    for (size_t length = 0; length < size; ++length) {
        if (length < header + 100 || length % 512 == 0 || length + 100 > size) {
            CAPTURE(length);
            REQUIRE(rejects(intact.substr(0, length)));
        }
    }
    // Nothing, the magic, the version, a length, the key, the binary and the checksum.
    for (const size_t length : std::vector<size_t>{0, 5, 10, 18, header / 2, header, header + 41,
                                                   size / 2, size - 8, size - 1}) {
        CAPTURE(length);
        write_file(file, intact.substr(0, length));
        check_recovery();
    }
}

TEST_CASE_METHOD(Warm, "1,000 flipped bits are each rejected") {
    flip_bits(100);
}

TEST_CASE_METHOD(Warm, "1,000 flipped bits each end in a recompile", "[.long]") {
    flip_bits(1);
}

TEST_CASE_METHOD(Warm, "a foreign file in an entry's place is named in the log and replaced") {
    std::string cause;
    SECTION("text") {
        write_file(file, "shopping list");
        cause = "is not a cache entry";
    }
    SECTION("the entry with more after it") {
        write_file(file, intact + '\0');
        cause = "does not match its checksum";
    }
    SECTION("a sound entry for another key") {
        write_file(file, encode(*item("other").entry));
        cause = "holds another file's entry";
    }
    SECTION("another format version") {
        write_file(file, intact.replace(8, 1, "\x02"));
        cause = "has format version 2";
    }
    SECTION("a file just over the limit") {
        fs::resize_file(file, largest_entry_bytes + 1);
        cause = "is not a cache entry";
    }
#ifndef _WIN32
    SECTION("a huge file") {
        fs::resize_file(file, uint64_t{1} << 36);
        cause = "is not a cache entry";
    }
    SECTION("a pipe") {
        fs::remove(file);
        REQUIRE(mkfifo(file.c_str(), S_IRWXU) == 0);
        cause = "is not a cache entry";
    }
    SECTION("a link to a sound entry") {
        fs::rename(file, root / "elsewhere");
        fs::create_symlink(root / "elsewhere", file);
        cause = "cannot be opened";
    }
    SECTION("a sound entry that others can write") {
        fs::permissions(file, fs::perms::others_write, fs::perm_options::add);
        cause = "can be written by other users";
    }
#endif
    check_recovery();
    CHECK_THAT(warnings.text(), Mentions(file.filename().u8string()) && Mentions(cause));
}

TEST_CASE_METHOD(Warm, "a binary that the driver refuses is replaced") {
    write_file(file, encode({key, EntryKind::binary, std::string(4096, 'x')}));
    check_recovery();
    CHECK_THAT(warnings.text(), Mentions("the driver refused"));
}

TEST_CASE_METHOD(Warm, "an entry of another driver or source is stale, and is replaced") {
    Entry entry = decode(intact);
    (GENERATE(false, true) ? entry.key.driver : entry.key.source) += " before the update";
    fs::remove(file);
    write_file(file_of(entry.key), encode(entry));
    check_recovery(stale_once);
}

TEST_CASE("a folder that cannot be made leaves the cache in memory") {
    Scratch scratch;
    write_file(scratch.root / "file", "");
    scratch.folder = scratch.root / "file" / "cache";
    Session session(scratch.settings());
    CHECK(session.gets_right_result());
    CHECK(session.gets_right_result());
    CHECK(session.counts() == compiled_once);
    CHECK_THAT(scratch.warnings.text(), Mentions(scratch.folder.u8string()));
}
