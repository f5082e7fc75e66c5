#include "cache/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cinttypes>
#include <cstdio>

namespace clrs {

uint64_t digest(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::string hexadecimal(uint64_t value) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value);
    return digits.data();
}

}  // namespace clrs
