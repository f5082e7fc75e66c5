#pragma once

#include <string>

namespace clrs {

// PoCL unpacks a binary into a folder that the binary names, and reads from it at later launches.
// With POCL_KERNEL_CACHE=0 it deletes that folder when a program is released, and every other
// user of the binary, in any process, then aborts. This names a folder that nobody else deletes.
// Other drivers' binaries come back unchanged.
std::string with_safe_pocl_folder(std::string binary);

}  // namespace clrs
