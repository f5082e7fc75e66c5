// Any bytes as a file in the cache folder.
#include "cache/pocl_folder.hpp"
#include "fuzz/cache_fuzzing.hpp"

using namespace clrs;

namespace {

std::optional<Entry> decoded(const std::string& bytes) {
    try {
        return decode(bytes);
    } catch (const Damaged&) {
        return std::nullopt;
    }
}

void read_as_file(const std::string& bytes) {
    const std::optional<Entry> entry = decoded(bytes);
    expect(!entry || encode(*entry) == bytes, "an entry has one stored form");
    expect(!entry || encoded_size(*entry) == bytes.size(), "an entry knows its size");

    const CacheSettings settings = fuzzing_settings();
    const Key key = entry ? entry->key : Key{};
    const fs::path file = fs::path(settings.directory) / file_name(key);
    Folder::create(settings.directory);
    write_file(file, bytes);
    Store store(settings);
    expect(store.find(key).has_value() == entry.has_value(), "only a whole entry is found");
    expect(store.info().rejected == (entry ? 0 : 1), "any other is counted");
    fs::remove(file);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string bytes(data, data + size);
    read_as_file(bytes);
    read_as_file(sealed(bytes));
    expect(with_safe_pocl_folder(bytes).size() == size, "a binary keeps its length");
    return 0;
}
