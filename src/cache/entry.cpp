#include "cache/entry.hpp"

#include "cache/digest.hpp"

namespace clrs {
namespace {

constexpr std::string_view entry_magic = "CLRSNTRY";

// The magic, the version, the kind, five lengths and the checksum.
constexpr size_t framing_bytes = entry_magic.size() + 7 * sizeof(uint32_t) + sizeof(uint64_t);

EntryKind read_kind(ByteReader& reader) {
    const auto kind = static_cast<EntryKind>(reader.integer<uint32_t>());
    if (kind < EntryKind::binary || kind > EntryKind::tuning) {
        throw Damaged("is of an unknown kind");
    }
    return kind;
}

}  // namespace

uint64_t encoded_size(const Entry& entry) {
    const Key& key = entry.key;
    return framing_bytes + key.name.size() + key.model.size() + key.driver.size() +
           key.source.size() + entry.payload.size();
}

std::string encode(const Entry& entry) {
    std::string bytes(entry_magic);
    bytes.reserve(encoded_size(entry));
    append_integer(bytes, entry_format_version);
    append_integer(bytes, static_cast<uint32_t>(entry.kind));
    append_field(bytes, entry.key.name);
    append_field(bytes, entry.key.model);
    append_field(bytes, entry.key.driver);
    append_field(bytes, entry.key.source);
    append_field(bytes, entry.payload);
    append_integer(bytes, digest(bytes));
    return bytes;
}

Entry decode(std::string_view bytes) {
    ByteReader reader(bytes);
    if (!reader.skip(entry_magic)) {
        throw Damaged(bytes.empty() ? "is empty" : "is not a cache entry");
    }
    if (const auto version = reader.integer<uint32_t>(); version != entry_format_version) {
        throw Damaged("has format version " + std::to_string(version));
    }
    Entry entry;
    entry.kind = read_kind(reader);
    entry.key.name = reader.field();
    entry.key.model = reader.field();
    entry.key.driver = reader.field();
    entry.key.source = reader.field();
    entry.payload = reader.field();
    const auto checksum = reader.integer<uint64_t>();
    if (!reader.at_end() || checksum != digest(bytes.substr(0, bytes.size() - sizeof checksum))) {
        throw Damaged("does not match its checksum");
    }
    return entry;
}

}  // namespace clrs
