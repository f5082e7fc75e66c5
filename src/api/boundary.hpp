// What every C entry point does: catch exceptions, and read and write structs of any version.
#pragma once

#include "common/failure.hpp"

#include <algorithm>
#include <cstring>

namespace clrs {

// Call inside a catch block.
clrs_status report_current_exception(clrs_error* error) noexcept;

template <class Body>
clrs_status guarded(clrs_error* error, const Body& body) noexcept {
    try {
        body();
        return CLRS_OK;
    } catch (...) {
        return report_current_exception(error);
    }
}

template <class T>
T& not_null(T* pointer, const char* name) {
    require(pointer != nullptr, name, " is NULL");
    return *pointer;
}

// The size of a struct in the first release. When a struct grows, specialise this with its old
// size; zero in an appended field must mean what the library did before.
template <class Struct>
inline constexpr size_t first_struct_size = sizeof(Struct);

void check_struct_size(size_t given, size_t least, const char* name);
void check_unknown_fields_unset(const void* given, size_t given_size, size_t known_size,
                                const char* name);

template <class Struct>
Struct read_struct(const Struct* given, const char* name) {
    const size_t size = not_null(given, name).struct_size;
    check_struct_size(size, first_struct_size<Struct>, name);
    check_unknown_fields_unset(given, size, sizeof(Struct), name);
    Struct result{};
    std::memcpy(&result, given, std::min(size, sizeof(Struct)));
    result.struct_size = sizeof(Struct);
    return result;
}

// For initialisers that cannot report: a size that is too small is refused when the struct is used.
template <class Struct>
void fill_struct(Struct* target, size_t size, Struct value) noexcept {
    if (target != nullptr) {
        value.struct_size = size;
        std::memset(target, 0, size);
        std::memcpy(target, &value, std::min(size, sizeof(Struct)));
    }
}

template <class Struct>
void write_struct(Struct* target, size_t size, const Struct& value, const char* name) {
    not_null(target, name);
    check_struct_size(size, first_struct_size<Struct>, name);
    fill_struct(target, size, value);
}

}  // namespace clrs
