#pragma once

#include <cctype>
#include <cstdint>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace clresample::cli {

// The command line is wrong whatever the files hold.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream stream;
    (stream << ... << parts);
    return stream.str();
}

inline std::string lower_case(std::string word) {
    for (char& letter : word) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return word;
}

inline std::string shape_text(const std::vector<std::int64_t>& shape) {
    std::string lengths;
    for (const std::int64_t length : shape) {
        lengths += text(lengths.empty() ? "" : ", ", length);
    }
    return "(" + lengths + ")";
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
    throw std::runtime_error(text(parts...));
}

template <class... Parts>
[[noreturn]] void fail_usage(const Parts&... parts) {
    throw UsageError(text(parts...));
}

template <class... Parts>
void notice(const Parts&... parts) {
    std::cerr << text("clresample: notice: ", parts..., '\n');
}

}  // namespace clresample::cli
