// The unit that the cache keeps, and its stored form. docs/cache.md gives the format.
#pragma once

#include "cache/bytes.hpp"

#include <tuple>

namespace clrs {

constexpr uint32_t entry_format_version = 1;

// Hundreds of times the largest binary seen.
constexpr uint64_t largest_entry_bytes = uint64_t{64} << 20;

// Keys with the same name and model are revisions of one thing, and sort next to each other.
struct Key {
    std::string name;
    std::string model;
    std::string driver;  // empty for what outlives a driver update
    std::string source;  // a digest; empty for what outlives a change of kernel

    [[nodiscard]] auto fields() const { return std::tie(name, model, driver, source); }
    bool operator<(const Key& other) const { return fields() < other.fields(); }
    bool operator==(const Key& other) const { return fields() == other.fields(); }

    // A program's name is its kernel, and then what it is specialised on.
    [[nodiscard]] std::string kernel() const { return name.substr(0, name.find('\n')); }
    // A changed kernel may take other options, so its old programs are stale under any name.
    [[nodiscard]] bool outdates(const Key& other) const {
        return model == other.model && (driver != other.driver || source != other.source) &&
               kernel() == other.kernel();
    }
};

enum class EntryKind : uint32_t {
    binary = 1,
    refusal = 2,  // why the device cannot run a program, which took a compile to learn
    tuning = 3
};

struct Entry {
    Key key;
    EntryKind kind = EntryKind::binary;
    std::string payload;
};

std::string encode(const Entry& entry);
uint64_t encoded_size(const Entry& entry);

// Throws Damaged unless `bytes` is exactly one whole entry.
Entry decode(std::string_view bytes);

}  // namespace clrs
