#pragma once

#include "cache/digest.hpp"
#include "cache/scratch.hpp"

#include <cstdio>

inline void expect(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "broken: %s\n", promise);
        std::abort();
    }
}

// With a right start and checksum, which the fuzzer would seldom find by itself.
inline std::string sealed(std::string_view fields) {
    std::string bytes = "CLRSNTRY";
    clrs::append_integer(bytes, clrs::entry_format_version);
    bytes += fields;
    clrs::append_integer(bytes, clrs::digest(bytes));
    return bytes;
}

// Small bounds, so that entries are evicted too.
inline clrs::CacheSettings fuzzing_settings() {
    static const Scratch scratch;
    return {scratch.folder, 200, 200, {}};
}
