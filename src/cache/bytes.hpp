// Little-endian integers and counted text, for the stored formats.
#pragma once

#include "common/damaged.hpp"

#include <cstdint>
#include <string>
#include <string_view>

namespace clrs {

template <class Integer>
void append_integer(std::string& bytes, Integer value) {
    for (size_t i = 0; i < sizeof value; ++i) {
        bytes.push_back(static_cast<char>(value >> (8 * i)));
    }
}

inline void append_field(std::string& bytes, std::string_view field) {
    append_integer(bytes, static_cast<uint32_t>(field.size()));
    bytes += field;
}

class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    // Moves past `expected` if that comes next.
    bool skip(std::string_view expected) {
        if (rest_.substr(0, expected.size()) != expected) {
            return false;
        }
        rest_.remove_prefix(expected.size());
        return true;
    }

    template <class Integer>
    Integer integer() {
        const std::string_view bytes = take(sizeof(Integer));
        Integer value = 0;
        for (size_t i = 0; i < bytes.size(); ++i) {
            value |= Integer{static_cast<unsigned char>(bytes[i])} << (8 * i);
        }
        return value;
    }

    std::string_view field() { return take(integer<uint32_t>()); }

private:
    std::string_view take(size_t count) {
        if (count > rest_.size()) {
            throw Damaged("is cut short");
        }
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    std::string_view rest_;
};

}  // namespace clrs
