#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace clrs {

enum class MemoryArgument { buffer, read_image, write_image };

// A program holds one kernel. Its arguments are memory objects and then one struct by value; when
// that struct is all zero, the kernel touches no memory.
struct ProgramSpec {
    std::string kernel;
    std::string source;  // with its includes expanded
    std::string options;
    std::vector<MemoryArgument> memory_arguments;
    size_t parameter_bytes = 0;
    size_t group_size = 1;  // the local size is always (group_size, 1, 1)
    bool is_plain = false;  // else of the tuned tier
};

}  // namespace clrs
