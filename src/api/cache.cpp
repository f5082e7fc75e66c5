#include "api/boundary.hpp"
#include "api/runtime.hpp"

using namespace clrs;

clrs_status clrs_cache_get_info(const clrs_runtime* runtime, clrs_cache_info* info,
                                size_t struct_size, clrs_error* error) {
    return guarded(error, [&] {
        clrs_cache_info counts = usable(runtime, "runtime").cache->info();
        runtime->plans.add_counts_to(counts);
        write_struct(info, struct_size, counts, "info");
    });
}

clrs_status clrs_cache_clear(clrs_runtime* runtime, clrs_error* error) {
    return guarded(error, [&] {
        usable(runtime, "runtime").cache->clear();
        runtime->plans.clear();
    });
}

clrs_status clrs_cache_export(clrs_runtime* runtime, void** bundle, size_t* bytes,
                              clrs_error* error) {
    return guarded(error, [&] {
        not_null(bundle, "bundle");
        not_null(bytes, "bytes");
        const std::string packed = usable(runtime, "runtime").cache->export_bundle();
        char* copy = new char[packed.size()];
        *bytes = packed.copy(copy, packed.size());
        *bundle = copy;
    });
}

void clrs_bundle_free(void* bundle) {
    delete[] static_cast<char*>(bundle);
}

clrs_status clrs_cache_import(clrs_runtime* runtime, const void* bundle, size_t bytes,
                              clrs_error* error) {
    return guarded(error, [&] {
        require(bundle != nullptr || bytes == 0, "bundle is NULL");
        usable(runtime, "runtime").cache->import_bundle({static_cast<const char*>(bundle), bytes});
        runtime->plans.clear();
    });
}
