#pragma once

#include <string>
#include <string_view>

namespace clrs {

// The source of the program in a file under kernels/, with each file that it includes written out
// at its first use.
std::string program_text(std::string_view path);

}  // namespace clrs
