// A damaged bundle loses only the entries that the damage touches.
#include "cache/bundle.hpp"
#include "support/catch.hpp"

#include <ctime>

using namespace clrs;

namespace {

using Names = std::vector<std::string>;

Entry entry(const std::string& name, const std::string& payload = "code") {
    return {{name, "phone", "r32", "source"}, EntryKind::binary, payload};
}

const std::vector<Entry> first{entry("a"), entry("b", std::string(300, '\0')), entry("c")};
const std::vector<Entry> second{entry("d"), entry("e")};
const std::string joined = write_bundle(first) + write_bundle({}) + write_bundle(second);

Names names_in(const BundleContents& contents) {
    Names names;
    for (const Entry& each : contents.entries) {
        names.push_back(each.key.name);
    }
    return names;
}

void require_salvaged(const std::string& bytes) {
    Names whole;
    for (const auto* entries : {&first, &second}) {
        for (const Entry& each : *entries) {
            if (bytes.find(encode(each)) != std::string::npos) {
                whole.push_back(each.key.name);
            }
        }
    }
    const BundleContents contents = read_bundle(bytes);
    REQUIRE(names_in(contents) == whole);
    REQUIRE(contents.damaged > 0);
}

// The starts of entries, one inside another, each of which claims all that is left.
std::string nested_entries(size_t bytes) {
    const size_t checksum_bytes = sizeof(uint64_t);
    std::string start = encode(entry("", ""));
    start.resize(start.size() - checksum_bytes - sizeof(uint32_t));
    std::string nested;
    while (bytes - nested.size() > 2 * start.size()) {
        nested += start;
        append_integer(nested, uint32_t(bytes - nested.size() - sizeof(uint32_t) - checksum_bytes));
    }
    nested.resize(bytes);
    return nested;
}

}  // namespace

TEST_CASE("a bundle that is cut anywhere spoils no bundle after it") {
    const std::string bundle = write_bundle(first);
    for (size_t length = 1; length < bundle.size(); ++length) {
        CAPTURE(length);
        require_salvaged(bundle.substr(0, length) + write_bundle(second));
    }
    const BundleContents contents =
        read_bundle(bundle.substr(0, bundle.size() - 1) + write_bundle(second));
    CHECK(names_in(contents) == Names{"a", "b", "d", "e"});
    CHECK(contents.damaged == 1);
}

TEST_CASE("a flipped, lost or added byte costs a bundle one entry at most") {
    CHECK(read_bundle(joined).damaged == 0);
    for (size_t at = 0; at < joined.size(); ++at) {
        CAPTURE(at);
        for (int bit = 0; bit < 8; ++bit) {
            std::string bytes = joined;
            bytes[at] = static_cast<char>(bytes[at] ^ (1 << bit));
            require_salvaged(bytes);
        }
        require_salvaged(std::string(joined).erase(at, 1));
        require_salvaged(std::string(joined).insert(at, "?"));
    }
}

TEST_CASE("each damaged entry of a bundle is counted") {
    std::string bytes = joined;
    for (size_t at = 0; (at = bytes.find("code", at)) != std::string::npos;) {
        bytes[at] = 'm';
    }
    const BundleContents contents = read_bundle(bytes);
    CHECK(names_in(contents) == Names{"b"});
    CHECK(contents.damaged == 4);
}

TEST_CASE("an entry that holds a bundle stays one entry") {
    const BundleContents contents = read_bundle(write_bundle({entry("outer", joined)}));
    CHECK(names_in(contents) == Names{"outer"});
    CHECK(contents.damaged == 0);
}

TEST_CASE("salvaging takes time in proportion to the bundle") {
    const auto seconds_for = [](size_t bytes) {
        const std::string bundle = write_bundle({}) + nested_entries(bytes) + joined;
        const std::clock_t start = std::clock();
        require_salvaged(bundle);
        return double(std::clock() - start) / CLOCKS_PER_SEC;
    };
    // Checking each of these entries in full would take 256 times as long.
    const double small = seconds_for(256 << 10);
    CHECK(seconds_for(4 << 20) < 64 * small + 0.1);
}
