// What every C entry point does: catch exceptions, and read and write structs of any version.
#pragma once

#include "api/struct_sizes.hpp"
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

void refuse_if_forked();

// For a runtime or a plan.
template <class T>
T& usable(T* object, const char* name) {
    refuse_if_forked();
    return not_null(object, name);
}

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

// For initialisers that cannot report: a size that makes no sense is refused when the struct is
// used.
template <class Struct>
void fill_struct(Struct* target, size_t size, Struct value) noexcept {
    if (target != nullptr) {
        value.struct_size = size;
        const size_t written = size <= largest_struct_size ? size : sizeof size;
        std::memset(target, 0, written);
        std::memcpy(target, &value, std::min(written, sizeof(Struct)));
    }
}

template <class Struct>
void write_struct(Struct* target, size_t size, const Struct& value, const char* name) {
    not_null(target, name);
    check_struct_size(size, first_struct_size<Struct>, name);
    fill_struct(target, size, value);
}

}  // namespace clrs
