#include "files/npy.hpp"

#include "files/npy_header.hpp"
#include "messages.hpp"

#include <algorithm>
#include <utility>

namespace clresample::cli {
namespace {

constexpr std::size_t version_at = npy_magic.size();
constexpr std::size_t header_length_at = version_at + 2;
constexpr std::size_t data_alignment = 64;
constexpr std::string_view bool_code = "b1";

std::string_view header_part(const Bytes& file, std::size_t start, std::size_t length) {
    if (start > file.size() || length > file.size() - start) {
        fail("the file is truncated inside its .npy header");
    }
    return {reinterpret_cast<const char*>(file.data()) + start, length};
}

struct HeaderSpan {
    std::size_t start;
    std::size_t length;
};

HeaderSpan locate_header(const Bytes& file) {
    if (header_part(file, 0, header_length_at).substr(0, version_at) != npy_magic) {
        fail("not an .npy file");
    }
    const int version = file[version_at];
    if (version < 1 || version > 3) {
        fail(".npy format version ", version, " is not supported: versions 1 to 3 are");
    }
    const std::string_view digits = header_part(file, header_length_at, version == 1 ? 2 : 4);
    std::size_t length = 0;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
        length = length << 8U | static_cast<unsigned char>(*digit);
    }
    return {header_length_at + digits.size(), length};
}

std::string type_code(const ElementType& type) {
    return text(type.numpy_kind, type.size);
}

std::string kind_name(std::string_view code) {
    switch (code.empty() ? '?' : code.front()) {
        case 'c':
            return "complex numbers";
        case 'f':
            return "extended-precision floats";
        case 'O':
            return "pickled Python objects";
        case 'S':
        case 'U':
            return "strings";
        case 'M':
        case 'm':
            return "dates or times";
        default:
            return "values of an unknown type";
    }
}

void set_type(Array& array, std::string_view descr) {
    const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
    array.boolean = code == bool_code;
    const auto* found = std::find_if(element_types.begin(), element_types.end(),
                                     [&](const auto& type) { return type_code(type) == code; });
    if (!array.boolean && found == element_types.end()) {
        fail("the dtype '", descr, "' is not supported: it holds ", kind_name(code));
    }
    array.type = array.boolean ? CLRS_U8 : found->type;
}

void swap_byte_order(Array& array) {
    const auto size = static_cast<std::ptrdiff_t>(about(array.type).size);
    for (auto element = array.bytes.begin(); element != array.bytes.end(); element += size) {
        std::reverse(element, element + size);
    }
}

Array from_fortran_order(const Array& array) {
    Addressing view = dense_addressing(array.type, {array.shape.rbegin(), array.shape.rend()});
    std::reverse(view.strides.begin(), view.strides.end());
    return rearranged(array, array.shape, view);
}

std::string header_dictionary(const Array& array) {
    const ElementType& type = about(array.type);
    const char native = host_is_little_endian() ? '<' : '>';
    std::string shape = shape_text(array.shape);
    if (array.shape.size() == 1) {
        shape.insert(shape.size() - 1, ",");
    }
    return text("{'descr': '", type.size == 1 ? '|' : native,
                array.boolean ? std::string(bool_code) : type_code(type),
                "', 'fortran_order': False, 'shape': ", shape, ", }");
}

}  // namespace

Array decode_npy(Bytes file) {
    const auto [start, length] = locate_header(file);
    const NpyHeader header = parse_npy_header(header_part(file, start, length));
    Array array;
    set_type(array, header.descr);
    array.shape = header.shape;

    const std::size_t needed = byte_count(array.type, array.shape);
    const std::size_t present = file.size() - start - length;
    if (present < needed) {
        fail("the file is truncated: the shape ", shape_text(array.shape), " needs ", needed,
             " bytes of data, but it has ", present);
    }
    if (present > needed) {
        fail("the file is damaged or holds several arrays: the shape ", shape_text(array.shape),
             " needs ", needed, " bytes of data, but it has ", present);
    }
    file.erase(file.begin(), file.end() - static_cast<std::ptrdiff_t>(needed));
    array.bytes = std::move(file);

    if (header.descr.front() == (host_is_little_endian() ? '>' : '<')) {
        swap_byte_order(array);
    }
    if (header.fortran_order) {
        return from_fortran_order(array);
    }
    return array;
}

Bytes encode_npy(const Array& array) {
    std::string header = header_dictionary(array);
    const std::size_t unpadded = header_length_at + 2 + header.size() + 1;
    header.append((data_alignment - unpadded % data_alignment) % data_alignment, ' ');
    header += '\n';
    const std::string front = text(npy_magic, '\1', '\0', static_cast<char>(header.size() & 0xffU),
                                   static_cast<char>(header.size() >> 8U), header);
    Bytes file(front.size() + array.bytes.size());
    std::copy(array.bytes.begin(), array.bytes.end(),
              std::copy(front.begin(), front.end(), file.begin()));
    return file;
}

}  // namespace clresample::cli
