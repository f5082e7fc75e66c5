#include "cache/bundle.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace clrs {
namespace {

constexpr std::string_view bundle_magic = "CLRSBNDL";
constexpr uint32_t bundle_format_version = 1;
constexpr std::string_view entry_start = "CLRSNTRY";

void check_start(std::string_view bytes) {
    ByteReader reader(bytes);
    require(bytes.size() >= bundle_magic.size() + sizeof(uint32_t) && reader.skip(bundle_magic),
            "bundle (", bytes.size(), " bytes) is not a clresample cache bundle");
    if (const auto version = reader.integer<uint32_t>(); version != bundle_format_version) {
        fail(CLRS_UNSUPPORTED, "bundle has format version ", version,
             ", and this library reads version ", bundle_format_version);
    }
}

// The entry at the start of `bytes`, going by its own lengths. Nothing is copied or checked.
std::string_view claimed_entry(std::string_view bytes) {
    ByteReader reader(bytes);
    reader.skip(entry_start);
    reader.integer<uint64_t>();  // the version and the kind
    for (int key_field = 0; key_field < 4; ++key_field) {
        reader.field();
    }
    const std::string_view payload = reader.field();
    reader.integer<uint64_t>();  // the checksum
    return bytes.substr(0, payload.data() - bytes.data() + payload.size() + sizeof(uint64_t));
}

// Checks what lies between whole entries: headers, counts and lengths. It only tells of damage.
class Framing {
public:
    // With no `entry_bytes`, the gap is the last of the bytes.
    bool accepts(std::string_view gap, std::optional<size_t> entry_bytes) {
        try {
            ByteReader reader(gap);
            read_headers(reader);
            if (!entry_bytes) {
                return reader.at_end() && entries_left_.value_or(0) == 0;
            }
            if (reader.integer<uint32_t>() != *entry_bytes || !reader.at_end() || !takes_entry()) {
                throw Damaged("has a wrong length or count");
            }
            return true;
        } catch (const Damaged&) {
            entries_left_.reset();
            return false;
        }
    }

private:
    void read_headers(ByteReader& reader) {
        while (entries_left_.value_or(0) == 0 && reader.skip(bundle_magic)) {
            if (reader.integer<uint32_t>() != bundle_format_version) {
                throw Damaged("is not a bundle");
            }
            entries_left_ = reader.integer<uint32_t>();
        }
    }

    bool takes_entry() { return !entries_left_ || (*entries_left_)-- > 0; }

    std::optional<uint32_t> entries_left_ = 0;  // not known from damage until the next header
};

}  // namespace

std::string write_bundle(const std::vector<Entry>& entries) {
    std::string bytes(bundle_magic);
    append_integer(bytes, bundle_format_version);
    append_integer(bytes, static_cast<uint32_t>(entries.size()));
    for (const Entry& entry : entries) {
        append_field(bytes, encode(entry));
    }
    return bytes;
}

// Entries are found by their magic and proved by their checksums, so no other damage hides one.
BundleContents read_bundle(std::string_view bytes) {
    BundleContents contents;
    Framing framing;
    size_t whole_until = 0;
    size_t checked_until = 0;
    uint64_t broken = 0;  // entries since the last whole one
    const auto close_gap = [&](size_t end, std::optional<size_t> entry_bytes) {
        if (!framing.accepts(bytes.substr(whole_until, end - whole_until), entry_bytes)) {
            contents.damaged += std::max<uint64_t>(std::exchange(broken, 0), 1);
        }
    };
    for (size_t at = bytes.find(entry_start); at != std::string_view::npos;
         at = bytes.find(entry_start, std::max(at + 1, whole_until))) {
        // Within what a broken entry claimed, an entry must end before the next one starts. So no
        // byte is checked more than twice, whatever the lengths say.
        const size_t limit = at < checked_until ? bytes.find(entry_start, at + 1) : bytes.size();
        try {
            const std::string_view claimed = claimed_entry(bytes.substr(at, limit - at));
            checked_until = std::max(checked_until, at + claimed.size());
            contents.entries.push_back(decode(claimed));
            close_gap(at, claimed.size());
            whole_until = at + claimed.size();
        } catch (const Damaged&) {
            ++broken;
        }
    }
    close_gap(bytes.size(), std::nullopt);
    if (contents.entries.empty()) {
        check_start(bytes);
    }
    return contents;
}

}  // namespace clrs
