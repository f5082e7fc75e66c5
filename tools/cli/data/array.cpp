#include "data/array.hpp"

#include "messages.hpp"

#include <algorithm>
#include <limits>

namespace clresample::cli {
namespace {

template <class Element>
Array cast_to_f32(const Array& array) {
    Array result = zeros(CLRS_F32, array.shape);
    for (std::size_t i = 0, count = array.count(); i < count; ++i) {
        result.set(i, static_cast<float>(array.get<Element>(i)));
    }
    return result;
}

struct ElementCopy {
    const Shape& shape;
    const Addressing& from_at;
    const Addressing& to_at;
    std::size_t size;

    [[nodiscard]] std::int64_t offset(const Addressing& at, std::size_t axis,
                                      std::int64_t index) const {
        if (static_cast<int>(axis) != at.packed_axis) {
            return index * at.strides[axis];
        }
        return index / at.lanes * at.strides[axis] +
               index % at.lanes * static_cast<std::int64_t>(size);
    }

    void run(std::size_t axis, const unsigned char* from, unsigned char* to) const {
        if (axis == shape.size()) {
            std::memcpy(to, from, size);
            return;
        }
        for (std::int64_t i = 0; i < shape[axis]; ++i) {
            run(axis + 1, from + offset(from_at, axis, i), to + offset(to_at, axis, i));
        }
    }
};

bool is_empty(const Shape& shape) {
    return std::find(shape.begin(), shape.end(), 0) != shape.end();
}

}  // namespace

std::size_t byte_count(clrs_type type, const Shape& shape) {
    auto bytes = static_cast<std::int64_t>(about(type).size);
    // The other axes of an empty array count too, because its strides must not overflow.
    for (const std::int64_t length : shape) {
        const std::int64_t factor = std::max<std::int64_t>(length, 1);
        if (bytes > std::numeric_limits<std::ptrdiff_t>::max() / factor) {
            fail("the shape ", shape_text(shape), " is too large: its size overflows");
        }
        bytes *= factor;
    }
    return is_empty(shape) ? 0 : static_cast<std::size_t>(bytes);
}

Array zeros(clrs_type type, const Shape& shape) {
    return {type, shape, Bytes(byte_count(type, shape))};
}

Array to_f32(const Array& array) {
    switch (array.type) {
        case CLRS_F32:
            return array;
        case CLRS_F64:
            return cast_to_f32<double>(array);
        case CLRS_U8:
            return cast_to_f32<std::uint8_t>(array);
        case CLRS_I8:
            return cast_to_f32<std::int8_t>(array);
        case CLRS_U16:
            return cast_to_f32<std::uint16_t>(array);
        case CLRS_I16:
            return cast_to_f32<std::int16_t>(array);
        case CLRS_U32:
            return cast_to_f32<std::uint32_t>(array);
        case CLRS_I32:
            return cast_to_f32<std::int32_t>(array);
        case CLRS_U64:
            return cast_to_f32<std::uint64_t>(array);
        case CLRS_I64:
            return cast_to_f32<std::int64_t>(array);
        default:
            fail(about(array.type).name, " values cannot be used here: save them as float32");
    }
}

Addressing dense_addressing(clrs_type type, const Shape& shape) {
    Addressing dense{Shape(shape.size())};
    auto stride = static_cast<std::int64_t>(about(type).size);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        dense.strides[axis] = stride;
        stride *= shape[axis];
    }
    return dense;
}

void copy_elements(clrs_type type, const Shape& shape, const Bytes& from, const Addressing& from_at,
                   Bytes& to, const Addressing& to_at) {
    if (!is_empty(shape)) {
        const ElementCopy copy{shape, from_at, to_at, about(type).size};
        copy.run(0, from.data() + from_at.origin, to.data() + to_at.origin);
    }
}

Array rearranged(const Array& array, const Shape& shape, const Addressing& view) {
    Array result = zeros(array.type, shape);
    result.boolean = array.boolean;
    copy_elements(array.type, shape, array.bytes, view, result.bytes,
                  dense_addressing(array.type, shape));
    return result;
}

bool host_is_little_endian() {
    const std::uint16_t one = 1;
    unsigned char first = 0;
    std::memcpy(&first, &one, 1);
    return first == 1;
}

}  // namespace clresample::cli
