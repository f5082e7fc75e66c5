#pragma once

#include "data/element_type.hpp"

#include <clresample/clresample.hpp>

#include <cstring>
#include <vector>

namespace clresample::cli {

using Bytes = std::vector<unsigned char>;

// Dense, in C order and the host's byte order.
struct Array {
    clrs_type type = CLRS_U8;
    Shape shape;
    Bytes bytes;
    bool boolean = false;  // NumPy's bool, held as u8

    [[nodiscard]] std::size_t count() const { return bytes.size() / about(type).size; }

    template <class Element>
    [[nodiscard]] Element get(std::size_t index) const {
        Element value;
        std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
        return value;
    }
    template <class Element>
    void set(std::size_t index, Element value) {
        std::memcpy(&bytes[index * sizeof value], &value, sizeof value);
    }
};

// Refuses a size that overflows.
std::size_t byte_count(clrs_type type, const Shape& shape);

Array zeros(clrs_type type, const Shape& shape);

// From any type but the two half types.
Array to_f32(const Array& array);

template <class Element>
Array array_of(clrs_type type, const Shape& shape, const std::vector<Element>& values) {
    Array array = zeros(type, shape);
    for (std::size_t i = 0; i < values.size(); ++i) {
        array.set(i, values[i]);
    }
    return array;
}

// Where elements lie in a block of memory, in bytes. Packing is as in clrs_tensor.
struct Addressing {
    Shape strides;
    std::int64_t origin = 0;
    int packed_axis = -1;
    std::int64_t lanes = 1;
};

Addressing dense_addressing(clrs_type type, const Shape& shape);

void copy_elements(clrs_type type, const Shape& shape, const Bytes& from, const Addressing& from_at,
                   Bytes& to, const Addressing& to_at);

// A dense copy of a transposed or flipped view of `array`.
Array rearranged(const Array& array, const Shape& shape, const Addressing& view);

bool host_is_little_endian();

}  // namespace clresample::cli
