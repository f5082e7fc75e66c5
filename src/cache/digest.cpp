#include "cache/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <random>

namespace clrs {

uint64_t digest(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

uint64_t random_number() {
    std::random_device entropy;
    return std::uniform_int_distribution<uint64_t>()(entropy);
}

std::string hexadecimal(uint64_t value) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value);
    return digits.data();
}

}  // namespace clrs
