// Many entries in one blob. docs/cache.md gives the format.
#pragma once

#include "cache/entry.hpp"

#include <vector>

namespace clrs {

struct BundleContents {
    std::vector<Entry> entries;
    uint64_t damaged = 0;  // entries left out; damage between entries counts as one
};

std::string write_bundle(const std::vector<Entry>& entries);

// Reads one bundle, or several joined end to end, and salvages what is intact. Refuses bytes that
// hold no whole entry and do not start as a bundle of a known version.
BundleContents read_bundle(std::string_view bytes);

}  // namespace clrs
