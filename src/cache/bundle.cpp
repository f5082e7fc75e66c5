#include "cache/bundle.hpp"

#include "common/failure.hpp"

namespace clrs {
namespace {

constexpr std::string_view bundle_magic = "CLRSBNDL";
constexpr uint32_t bundle_format_version = 1;

void check_start(std::string_view bytes) {
    ByteReader reader(bytes);
    require(bytes.size() >= bundle_magic.size() + sizeof(uint32_t) && reader.skip(bundle_magic),
            "bundle (", bytes.size(), " bytes) is not a clresample cache bundle");
    if (const auto version = reader.integer<uint32_t>(); version != bundle_format_version) {
        fail(CLRS_UNSUPPORTED, "bundle has format version ", version,
             ", and this library reads version ", bundle_format_version);
    }
}

void read_one_bundle(ByteReader& reader, BundleContents& contents) {
    if (!reader.skip(bundle_magic) || reader.integer<uint32_t>() != bundle_format_version) {
        throw Damaged("is not a bundle");
    }
    for (auto count = reader.integer<uint32_t>(); count > 0; --count) {
        const std::string_view bytes = reader.field();
        // Stopping at a run of zeros is quicker than rejecting it four bytes at a time.
        if (bytes.empty()) {
            throw Damaged("has an empty entry");
        }
        try {
            contents.entries.push_back(decode(bytes));
        } catch (const Damaged&) {
            ++contents.damaged;
        }
    }
}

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

BundleContents read_bundle(std::string_view bytes) {
    check_start(bytes);
    BundleContents contents;
    try {
        for (ByteReader reader(bytes); !reader.at_end();) {
            read_one_bundle(reader, contents);
        }
    } catch (const Damaged&) {
        ++contents.damaged;
    }
    return contents;
}

}  // namespace clrs
