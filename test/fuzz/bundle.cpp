// Any bytes as a bundle.
#include "cache/bundle.hpp"

#include "fuzz/cache_fuzzing.hpp"

#include <sstream>

using namespace clrs;

namespace {

// Each line of `text` becomes the fields of one entry.
std::string sealed_bundle(const std::string& text) {
    std::string entries;
    uint32_t count = 0;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line); ++count) {
        append_field(entries, sealed(line));
    }
    std::string header = write_bundle({});
    header.resize(header.size() - sizeof count);
    append_integer(header, count);
    return header + entries;
}

void import_bytes(const std::string& bytes) {
    const CacheSettings settings = fuzzing_settings();
    Store store(settings);
    const DeviceIdentity device{"", "1"};
    const clrs_status status = failure_of([&] { store.import_bundle(bytes, device); }).status();
    expect(status == CLRS_OK || status == CLRS_INVALID || status == CLRS_UNSUPPORTED,
           "a bundle is read or refused");

    const clrs_cache_info info = store.info();
    expect(info.memory_bytes <= settings.memory_bytes && info.disk_bytes <= settings.disk_bytes,
           "the bounds hold");
    const BundleContents kept = read_bundle(store.export_bundle());
    expect(kept.damaged == 0, "an export is whole");
    for (const Entry& entry : kept.entries) {
        expect(entry.key.model == device.model, "other devices' entries are ignored");
        expect(bytes.find(encode(entry)) != std::string::npos, "no entry is invented");
    }
    store.clear();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string bytes(data, data + size);
    import_bytes(bytes);
    import_bytes(sealed_bundle(bytes));
    return 0;
}
