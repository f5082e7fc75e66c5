#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clrs {

// XXH3 with 64 bits. It finds accidents, not forgeries.
uint64_t digest(std::string_view bytes);

// Differs between processes, forked ones too.
uint64_t random_number();

// Sixteen lower-case digits.
std::string hexadecimal(uint64_t value);

}  // namespace clrs
