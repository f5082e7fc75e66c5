#include "ops/launch/program_text.hpp"

#include "common/failure.hpp"

#include <array>
#include <string_view>

namespace clrs {
namespace {

struct KernelFile {
    std::string_view path;
    std::string_view text;
};

#include "kernel_files.inc"

constexpr std::string_view include_directive = "#include \"";

// Enough for any program, so that the text is not moved as it grows.
constexpr size_t usual_program_bytes = 48 << 10;

using IncludedFiles = std::array<bool, kernel_files.size()>;

size_t find_kernel_file(std::string_view path) {
    for (size_t i = 0; i < kernel_files.size(); ++i) {
        if (kernel_files[i].path == path) {
            return i;
        }
    }
    fail(CLRS_INTERNAL_ERROR, "no kernel file is named ", path);
}

void append_kernel_file(std::string_view path, IncludedFiles& included, std::string& program) {
    const size_t file = find_kernel_file(path);
    if (included[file]) {
        return;
    }
    included[file] = true;
    std::string_view rest = kernel_files[file].text;
    for (size_t at = rest.find(include_directive); at != std::string_view::npos;
         at = rest.find(include_directive)) {
        program.append(rest.substr(0, at));
        rest.remove_prefix(at + include_directive.size());
        const std::string_view name = rest.substr(0, rest.find('"'));
        append_kernel_file(name, included, program);
        rest.remove_prefix(name.size() + 1);
    }
    program.append(rest);
}

}  // namespace

std::string program_text(std::string_view path) {
    IncludedFiles included{};
    std::string program;
    program.reserve(usual_program_bytes);
    append_kernel_file(path, included, program);
    return program;
}

}  // namespace clrs
