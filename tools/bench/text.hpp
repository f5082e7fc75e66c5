#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

namespace clresample::bench {

inline std::string trim(const std::string& text, const char* unwanted = " \t") {
    const std::size_t first = text.find_first_not_of(unwanted);
    return first == std::string::npos
               ? ""
               : text.substr(first, text.find_last_not_of(unwanted) - first + 1);
}

inline std::string lower_case(std::string text) {
    std::transform(text.begin(), text.end(), text.begin(),
                   [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

// Keeps empty parts.
inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char letter : text) {
        if (letter == separator) {
            parts.emplace_back();
        } else {
            parts.back() += letter;
        }
    }
    return parts;
}

}  // namespace clresample::bench
