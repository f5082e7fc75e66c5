#pragma once

#include <clresample/clresample.h>

#include <array>
#include <cstddef>

namespace clresample::cli {

struct ElementType {
    clrs_type type;
    const char* name;
    const char* numpy_name;
    char numpy_kind;
    std::size_t size;
    bool blendable;  // the library only copies the others
};

// In the order of clrs_type. NumPy has no bfloat16: the ml_dtypes package saves it as raw bytes.
inline constexpr std::array<ElementType, 12> element_types{{
    {CLRS_F32, "f32", "float32", 'f', 4, true},
    {CLRS_F16, "f16", "float16", 'f', 2, true},
    {CLRS_BF16, "bf16", "bfloat16", 'V', 2, true},
    {CLRS_U8, "u8", "uint8", 'u', 1, true},
    {CLRS_I8, "i8", "int8", 'i', 1, true},
    {CLRS_U16, "u16", "uint16", 'u', 2, true},
    {CLRS_I16, "i16", "int16", 'i', 2, true},
    {CLRS_U32, "u32", "uint32", 'u', 4, false},
    {CLRS_I32, "i32", "int32", 'i', 4, false},
    {CLRS_U64, "u64", "uint64", 'u', 8, false},
    {CLRS_I64, "i64", "int64", 'i', 8, false},
    {CLRS_F64, "f64", "float64", 'f', 8, false},
}};

inline const ElementType& about(clrs_type type) {
    return element_types.at(static_cast<std::size_t>(type));
}

inline bool is_integer(clrs_type type) {
    return about(type).numpy_kind == 'i' || about(type).numpy_kind == 'u';
}

}  // namespace clresample::cli
