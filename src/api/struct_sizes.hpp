// The sizes that a caller's struct may have.
#pragma once

#include <clresample/clresample.h>

#include <cstddef>

namespace clrs {

// Far above any struct that the API will hold, and below most uninitialised values.
constexpr size_t largest_struct_size = 16384;

// The size of a struct in the release that first had it.
template <class Struct>
inline constexpr size_t first_struct_size = Struct::has_no_first_size;

// When a struct grows, only `newest_field` changes, and zero in a new field must mean what the
// library did before. Padding at the end would hide the next field from `sizeof`.
#define CLRS_GROWABLE(Struct, first_last_field, newest_field)                  \
    template <>                                                                \
    inline constexpr size_t first_struct_size<Struct> =                        \
        offsetof(Struct, first_last_field) + sizeof(Struct::first_last_field); \
    static_assert(sizeof(Struct) == offsetof(Struct, newest_field) + sizeof(Struct::newest_field))

CLRS_GROWABLE(clrs_runtime_options, log_user, log_user);
CLRS_GROWABLE(clrs_tensor, image_format, planes);
CLRS_GROWABLE(clrs_resize, deviation, reserved);
CLRS_GROWABLE(clrs_geometry, max_pixels, max_pixels);
CLRS_GROWABLE(clrs_sample, reserved, deviation);
CLRS_GROWABLE(clrs_bindings, scratch, v);
CLRS_GROWABLE(clrs_host_bindings, coordinates_offset, v_bytes);
CLRS_GROWABLE(clrs_cache_info, disk_bytes, plans_held);
CLRS_GROWABLE(clrs_tune_progress, best_seconds, best_seconds);
CLRS_GROWABLE(clrs_tune_options, seconds, seconds);

}  // namespace clrs
