#include "api/runtime.hpp"

#include "api/boundary.hpp"
#include "device/selection.hpp"
#include "platform/system.hpp"

using namespace clrs;

namespace {

clrs_runtime_options default_runtime_options() {
    clrs_runtime_options options{};
    options.cache_memory_bytes = uint64_t{64} << 20;
    options.cache_disk_bytes = uint64_t{256} << 20;
    return options;
}

template <class MakeDevice>
clrs_status make_runtime(const clrs_runtime_options* given, clrs_runtime** runtime,
                         clrs_error* error, const MakeDevice& make_device) {
    return guarded(error, [&] {
        refuse_if_forked();
        not_null(runtime, "runtime");
        const auto options =
            given != nullptr ? read_struct(given, "options") : default_runtime_options();
        const CacheSettings settings = cache_settings(options);
        const std::shared_ptr<Device> device = make_device(settings.log);
        watch_for_forks();
        *runtime = new clrs_runtime{device, std::make_unique<KernelCache>(device, settings)};
    });
}

}  // namespace

void clrs_runtime_options_init(clrs_runtime_options* options, size_t struct_size) {
    fill_struct(options, struct_size, default_runtime_options());
}

clrs_status clrs_runtime_create(cl_context context, cl_device_id device,
                                const clrs_runtime_options* options, clrs_runtime** runtime,
                                clrs_error* error) {
    return make_runtime(options, runtime, error, [&](const Log&) {
        require(context != nullptr, "context is NULL");
        require(device != nullptr, "device is NULL");
        return std::make_shared<Device>(cl::Context(context, true), cl::Device(device, true));
    });
}

clrs_status clrs_runtime_open(const char* selector, const clrs_runtime_options* options,
                              clrs_runtime** runtime, clrs_error* error) {
    return make_runtime(options, runtime, error, [&](const Log& log) {
        return open_device(selector != nullptr ? selector : "", log);
    });
}

void clrs_runtime_release(clrs_runtime* runtime) {
    if (!is_forked()) {
        delete runtime;
    }
}

cl_context clrs_runtime_context(const clrs_runtime* runtime) {
    return runtime != nullptr ? runtime->device->context()() : nullptr;
}

cl_device_id clrs_runtime_device(const clrs_runtime* runtime) {
    return runtime != nullptr ? runtime->device->handle()() : nullptr;
}
