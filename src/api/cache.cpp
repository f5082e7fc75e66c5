#include "api/boundary.hpp"
#include "api/runtime.hpp"

using namespace clrs;

clrs_status clrs_cache_get_info(const clrs_runtime* runtime, clrs_cache_info* info,
                                size_t struct_size, clrs_error* error) {
    return guarded(error, [&] {
        write_struct(info, struct_size, not_null(runtime, "runtime").cache->info(), "info");
    });
}
