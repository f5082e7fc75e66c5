// A program's -D options. Each kernel family has a struct of its own, with a `print` that defines
// every one of them whatever its value, so that -Wundef finds a misspelt name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace clrs {

class Defines {
public:
    void add(std::string_view name, std::string_view value) {
        text.append(text.empty() ? "-D " : " -D ").append(name).append("=").append(value);
    }
    void add(std::string_view name, int64_t value) { add(name, std::to_string(value)); }

    std::string text;
};

// Of kernels/lib/values.cl.
struct ValueOptions {
    bool copy_bits = false;
    bool fixed_point = false;
    bool integer_results = false;

    void print(Defines& defines) const {
        defines.add("COPY_BITS", copy_bits);
        defines.add("FIXED_POINT", fixed_point);
        defines.add("INTEGER_RESULTS", integer_results);
    }
};

}  // namespace clrs
