#pragma once

#include <string>

namespace clrs {

// The source of a kernel's program, with each file that it includes written out at its first use.
std::string program_text(const std::string& kernel);

}  // namespace clrs
